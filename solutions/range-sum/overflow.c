// judge: problem=range-sum expect=WA
// Adds in 32 bits.
#include <stdio.h>

int numbers[100001];

int main(void) {
    char kind[4];
    int n, q, from, to;
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) scanf("%d", &numbers[i]);
    for (; q > 0; q--) {
        scanf("%3s %d %d", kind, &from, &to);
        int sum = 0;
        if (kind[1] == 'e') {
            numbers[from] = to;
            continue;
        }
        for (int i = from; i <= to; i++) sum += numbers[i];
        printf("%d\n", sum);
    }
    return 0;
}
