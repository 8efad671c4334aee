// judge: problem=range-sum expect=AC
#include <stdio.h>

int n, q;
long long tree[100001];

long long prefix(int i) { return i ? tree[i] + prefix(i & (i - 1)) : 0; }

void set(int i, int value) {
    long long change = value - (prefix(i) - prefix(i - 1));
    for (; i <= n; i += i & -i) tree[i] += change;
}

int main(void) {
    char kind[4];
    int a, b;
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n && scanf("%d", &b) == 1; i++) set(i, b);
    while (q-- && scanf("%3s %d %d", kind, &a, &b) == 3) {
        if (kind[1] == 'e') set(a, b);
        else printf("%lld\n", prefix(b) - prefix(a - 1));
    }
    return 0;
}
