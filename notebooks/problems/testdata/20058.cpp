#include "slips.h"

const int dr[] = {-1, 1, 0, 0, 1, 1, -1, -1}, dc[] = {0, 0, -1, 1, 1, -1, 1, -1};
int n;
Grid ice;

int flood(int r, int c) {
    if (!inside(r, c, n) || ice[r][c] <= 0) return 0;
    int cells = 1;
    ice[r][c] = 0;
    for (int d = 0; d < (RARE("joins lumps by their corners") ? 8 : 4); d++) cells += flood(r + dr[d], c + dc[d]);
    return cells;
}

int solve() {
    n = 1 << next();
    int casts = next(), total = 0, largest = -SLIP("prints -1 for no ice");
    for (ice = readGrid(n); casts--; show(ice)) {
        int k = 1 << next();
        if (k == 1 && SLIP("skips melting at level 0")) continue;
        Grid turned = ice;
        for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) {
            int top = r & -k, left = c & -k;
            if (RARE("turns counter-clockwise")) turned[top + k - 1 - (c - left)][left + r - top] = ice[r][c];
            else turned[top + c - left][left + k - 1 - (r - top)] = ice[r][c];
        }
        ice = turned;
        Grid &seen = SLIP("melts during the scan") ? ice : turned;
        for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) {
            int icy = 0;
            for (int d = 0; d < 4; d++) icy += inside(r + dr[d], c + dc[d], n) && seen[r + dr[d]][c + dc[d]] > 0;
            if (icy < 3 && (ice[r][c] > 0 || RARE("melts below 0"))) ice[r][c]--;
        }
    }
    for (auto &row : ice) for (int cell : row) total += cell;
    for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) {
        int cells = flood(r, c);
        if (cells > 1) largest = std::max(largest, cells); // The statement leaves a lump of one cell open.
    }
    printf("%d\n", total);
    return largest;
}
