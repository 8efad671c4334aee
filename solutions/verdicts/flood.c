// judge: problem=3085 expect=OLE
// Prints 100 MB, where 64 MB are allowed.
#include <stdio.h>
#include <string.h>

int main(void) {
    static char line[1 << 20];
    memset(line, '3', sizeof line);
    for (int i = 0; i < 100; i++) fwrite(line, 1, sizeof line, stdout);
    return 0;
}
