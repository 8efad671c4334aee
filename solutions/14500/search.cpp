// judge: problem=14500 expect=AC
// Walks paths of four cells, and handles the T shapes apart.
#include <cstdio>

int rows, columns, best;
int board[500][500];
bool used[500][500];
const int down[4] = {0, 1, 0, -1};
const int across[4] = {1, 0, -1, 0};

bool inside(int r, int c) { return r >= 0 && r < rows && c >= 0 && c < columns; }

void walk(int r, int c, int cells, int sum) {
    if (cells == 4) {
        if (sum > best) best = sum;
        return;
    }
    used[r][c] = true;
    for (int d = 0; d < 4; d++) {
        int nr = r + down[d], nc = c + across[d];
        if (inside(nr, nc) && !used[nr][nc]) walk(nr, nc, cells + 1, sum + board[nr][nc]);
    }
    used[r][c] = false;
}

void tee(int r, int c) {
    for (int skip = 0; skip < 4; skip++) {
        int sum = board[r][c], arms = 0;
        for (int d = 0; d < 4; d++) {
            int nr = r + down[d], nc = c + across[d];
            if (d != skip && inside(nr, nc)) sum += board[nr][nc], arms++;
        }
        if (arms == 3 && sum > best) best = sum;
    }
}

int main() {
    if (scanf("%d %d", &rows, &columns) != 2) return 1;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++)
            if (scanf("%d", &board[r][c]) != 1) return 1;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++) {
            walk(r, c, 1, board[r][c]);
            tee(r, c);
        }
    printf("%d\n", best);
}
