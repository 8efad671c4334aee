// judge: problem=14500 expect=AC
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.StringTokenizer;

/** Every tetromino is a line of four, or a 2x3 window less two cells. */
public class Main {
    static final int[][] GONE = {{0, 1}, {1, 2}, {3, 4}, {4, 5}, {0, 2}, {3, 5}, {0, 5}, {2, 3}, {0, 3}, {2, 5}};
    static int best;

    static void scan(int[][] a) {
        for (int r = 0; r < a.length; r++) {
            for (int c = 0; c + 2 < a[r].length; c++) {
                if (c + 3 < a[r].length) best = Math.max(best, a[r][c] + a[r][c + 1] + a[r][c + 2] + a[r][c + 3]);
                if (r + 1 == a.length) continue;
                int[] w = {a[r][c], a[r][c + 1], a[r][c + 2], a[r + 1][c], a[r + 1][c + 1], a[r + 1][c + 2]};
                int all = w[0] + w[1] + w[2] + w[3] + w[4] + w[5];
                for (int[] gone : GONE) best = Math.max(best, all - w[gone[0]] - w[gone[1]]);
            }
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer line = new StringTokenizer(in.readLine());
        int rows = Integer.parseInt(line.nextToken()), columns = Integer.parseInt(line.nextToken());
        int[][] board = new int[rows][columns], turned = new int[columns][rows];
        for (int r = 0; r < rows; r++) {
            line = new StringTokenizer(in.readLine());
            for (int c = 0; c < columns; c++) board[r][c] = turned[c][r] = Integer.parseInt(line.nextToken());
        }
        scan(board);
        scan(turned);
        System.out.println(best);
    }
}
