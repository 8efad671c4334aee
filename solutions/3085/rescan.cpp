// judge: problem=3085 expect=AC
// Makes each swap and rescans the whole board: O(N^4), which is enough.
#include <cstdio>

int n;
char board[51][52];

int longest() {
    int best = 1;
    for (int i = 0; i < n; i++) {
        int row = 1, column = 1;
        for (int j = 1; j < n; j++) {
            row = board[i][j] == board[i][j - 1] ? row + 1 : 1;
            column = board[j][i] == board[j - 1][i] ? column + 1 : 1;
            if (row > best) best = row;
            if (column > best) best = column;
        }
    }
    return best;
}

void exchange(char &a, char &b) {
    char kept = a;
    a = b;
    b = kept;
}

int attempt(char &a, char &b) {
    if (a == b) return 0;
    exchange(a, b);
    int length = longest();
    exchange(a, b);
    return length;
}

int main() {
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++)
        if (scanf("%s", board[i]) != 1) return 1;
    int best = 0;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            int right = c + 1 < n ? attempt(board[r][c], board[r][c + 1]) : 0;
            int below = r + 1 < n ? attempt(board[r][c], board[r + 1][c]) : 0;
            if (right > best) best = right;
            if (below > best) best = below;
        }
    printf("%d\n", best);
}
