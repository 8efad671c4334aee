// judge: problem=14500 expect=RE
// Its table has room for 499 columns, and says so when there are 500.
#include <assert.h>
#include <stdio.h>

#define ROOM 499
int rows, columns, best, board[502][ROOM];

int cell(int r, int c) { return r < 0 || c < 0 || r >= rows || c >= columns ? -9999 : board[r][c]; }

void offer(int sum) { best = sum > best ? sum : best; }

int main(void) {
    scanf("%d %d", &rows, &columns);
    assert(columns <= ROOM);
    for (int i = 0; i < rows * columns; i++) scanf("%d", &board[i / columns][i % columns]);
    for (int i = 0; i < 2 * rows * columns; i++) {
        int r = i / 2 / columns, c = i / 2 % columns, x = i % 2, y = 1 - x;
#define AT(along, beside) cell(r + (along) * x + (beside) * y, c + (along) * y + (beside) * x)
        int two = AT(0, 0) + AT(1, 0), three = two + AT(2, 0);
        offer(three + AT(3, 0));
        for (int k = 0; k < 3; k++) {
            offer(three + AT(k, 1));
            offer(three + AT(k, -1));
            offer(two + AT(k - 1, 1) + AT(k, 1));
        }
    }
    printf("%d\n", best);
    return 0;
}
