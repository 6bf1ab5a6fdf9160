#include <cstdio>
#include <algorithm>
struct Sea { int number[4][4], heading[4][4]; };
const int dr[] = {-1, -1, 0, 1, 1, 1, 0, -1}, dc[] = {0, -1, -1, -1, 0, 1, 1, 1};
bool inside(int r, int c) { return r >= 0 && r < 4 && c >= 0 && c < 4; }

void swim(Sea &s, int n, int sharkRow, int sharkCol) {
    for (int r = 0; r < 4; r++) for (int c = 0; c < 4; c++) {
        if (s.number[r][c] != n) continue;
        int d = s.heading[r][c];
        while (!inside(r + dr[d], c + dc[d]) || (r + dr[d] == sharkRow && c + dc[d] == sharkCol)) d = (d + 1) % 8;
        s.heading[r][c] = d;
        std::swap(s.number[r][c], s.number[r + dr[d]][c + dc[d]]);
        std::swap(s.heading[r][c], s.heading[r + dr[d]][c + dc[d]]);
        return;
    }
}

int hunt(Sea s, int r, int c) {
    int eaten = s.number[r][c], d = s.heading[r][c], best = 0;
    s.number[r][c] = 0;
    Sea before = s;
    for (int n = 1; n <= 16; n++) swim(s, n, r, c);
    for (auto &row : s.number) fprintf(stderr, "%d %d %d %d\n", row[0], row[1], row[2], row[3]);
    for (int k = 1; k <= 3 && inside(r + k * dr[d], c + k * dc[d]); k++) {
        int row = r + k * dr[d], col = c + k * dc[d];
        if (s.number[row][col] == 0) continue;
        best = std::max(best, hunt(s, row, col));
    }
    return eaten + best;
}

int main() {
    Sea s;
    for (int r = 0; r < 4; r++) for (int c = 0; c < 4; c++) {
        scanf("%d %d", &s.number[r][c], &s.heading[r][c]);
        s.heading[r][c]--;
    }
    printf("%d\n", hunt(s, 0, 0));
}
