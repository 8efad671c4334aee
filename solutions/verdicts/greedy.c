// judge: problem=3085 expect=MLE
// Touches 200 MB, where 128 MB are allowed.
static volatile char table[200 << 20];

int main(void) {
    for (unsigned i = 0; i < sizeof table; i += 4096) table[i] = 1;
    return 0;
}
