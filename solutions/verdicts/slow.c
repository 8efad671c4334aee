// judge: problem=3085 expect=TLE
// Computes for far longer than the limit, and then ends.
#include <time.h>

int main(void) {
    volatile unsigned spin = 0;
    while (clock() < 20 * CLOCKS_PER_SEC)
        for (int i = 0; i < 1000000; i++) spin++;
    return 0;
}
