// 아기 상어
import java.util.*;

public class Main {
    static int n, size = 2;
    static int[][] board;
    static int[] dr = {-1, 0, 0, 1}, dc = {0, -1, 1, 0};
    static Queue<int[]> queue = new LinkedList<>();

    static int[] nearest(int row, int col) {
        boolean[][] seen = new boolean[n][n];
        List<int[]> prey = new ArrayList<>();
        queue.clear();
        queue.add(new int[] {row, col, 0});
        seen[row][col] = true;
        int least = Integer.MAX_VALUE;
        while (!queue.isEmpty()) {
            int[] at = queue.poll();
            if (at[2] >= least) break;
            for (int k = 0; k < 4; k++) {
                int r = at[0] + dr[k], c = at[1] + dc[k];
                if (r < 0 || c < 0 || r >= n || c >= n || seen[r][c] || board[r][c] > size) continue;
                seen[r][c] = true;
                int[] next = {r, c, at[2] + 1};
                queue.add(next);
                if (board[r][c] > 0 && board[r][c] < size) {
                    prey.add(next);
                    least = next[2];
                }
            }
        }
        prey.sort((a, b) -> a[2] != b[2] ? a[2] - b[2] : a[0] != b[0] ? a[0] - b[0] : a[1] - b[1]);
        return prey.isEmpty() ? null : prey.get(0);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        board = new int[n][n];
        int[] shark = null;
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < n; c++) {
                board[r][c] = in.nextInt();
                if (board[r][c] == 9) {
                    shark = new int[] {r, c, 0};
                    board[r][c] = 0;
                }
            }
        }
        int seconds = 0, eaten = 0;
        while ((shark = nearest(shark[0], shark[1])) != null) {
            seconds += shark[2];
            board[shark[0]][shark[1]] = 0;
            if (++eaten == size) {
                size++;
                eaten = 0;
            }
            // after a meal
        }
        System.out.println(seconds);
    }
}
