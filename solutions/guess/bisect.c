// judge: problem=guess expect=AC
#include <stdio.h>

int main(void) {
    int low = 1, high;
    char reply[8] = "";
    scanf("%d", &high);
    while (reply[0] != 'y') {
        int middle = low + (high - low) / 2;
        printf("? %d\n", middle);
        fflush(stdout);
        if (scanf("%7s", reply) != 1) return 1;
        if (reply[0] == 'h') low = middle + 1;
        else high = middle - 1;
    }
    return 0;
}
