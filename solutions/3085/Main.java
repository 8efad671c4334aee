// judge: problem=3085 expect=AC
import java.util.Scanner;

/** Makes each swap, and rescans the rows and columns that it touches. */
public class Main {
    static char[][] board;
    static int n, best;

    static void scan(int line) {
        int row = 0, column = 0;
        for (int i = 0; i < n; i++) {
            row = i > 0 && board[line][i] == board[line][i - 1] ? row + 1 : 1;
            column = i > 0 && board[i][line] == board[i - 1][line] ? column + 1 : 1;
            best = Math.max(best, Math.max(row, column));
        }
    }

    static void swap(int r, int c, int y, int x) {
        char kept = board[r][c];
        board[r][c] = board[y][x];
        board[y][x] = kept;
    }

    static void attempt(int r, int c, int y, int x) {
        swap(r, c, y, x);
        for (int line : new int[] {r, c, y, x}) scan(line);
        swap(r, c, y, x);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        board = new char[n][];
        for (int i = 0; i < n; i++) board[i] = in.next().toCharArray();
        for (int i = 0; i < n; i++) {
            scan(i);
            for (int j = 1; j < n; j++) {
                attempt(i, j - 1, i, j);
                attempt(j - 1, i, j, i);
            }
        }
        System.out.println(best);
    }
}
