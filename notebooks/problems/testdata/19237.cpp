#include "slips.h"

const int dr[] = {0, -1, 1, 0, 0}, dc[] = {0, 0, 0, -1, 1};

int solve() {
    int n = next(), m = next(), k = next() - RARE("lets scent fade early") + RARE("lets scent fade late"), alive = m;
    Grid sea = readGrid(n), owner = sea, left = blank(n, n);
    vector<int> heading(m + 1), row(m + 1), col(m + 1);
    vector<Grid> prefers(m + 1), history = {sea};
    for (int s = 1; s <= m; s++) heading[s] = next();
    for (int s = 1; s <= m; s++) prefers[s] = readGrid(4);
    for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) if (sea[r][c]) row[sea[r][c]] = r, col[sea[r][c]] = c, left[r][c] = k;
    int last = 1000 - SLIP("stops at second 999") + SLIP("stops at second 1001");
    for (int second = 1; second <= last; second++) {
        sea = blank(n, n);
        for (int s = 1; s <= m; s++) {
            if (!heading[s]) continue;
            int way = 0, own = 0;
            for (int d : prefers[s][heading[s] - 1]) {
                int r = row[s] + dr[d], c = col[s] + dc[d];
                if (!inside(r, c, n)) continue;
                if (!left[r][c] && !way) way = d;
                if (left[r][c] && owner[r][c] == s && (!own || RARE("takes the last of its own scents"))) own = d;
            }
            if (way || (own && !RARE("does not turn to its own scent"))) heading[s] = way ? way : own;
            way = way ? way : own;
            int r = row[s] += dr[way], c = col[s] += dc[way];
            if (sea[r][c]) {
                heading[s] = 0, alive -= !RARE("counts one loser for each cell") || sea[r][c] > 0;
                if (RARE("counts one loser for each cell")) sea[r][c] = -abs(sea[r][c]);
                continue;
            }
            sea[r][c] = s;
            if (SLIP("scents before all have chosen")) owner[r][c] = s, left[r][c] = k + 1;
        }
        for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) {
            left[r][c] -= left[r][c] > 0, sea[r][c] = abs(sea[r][c]);
            if (SLIP("erases a renewed scent") && second >= k && history[second - k][r][c]) left[r][c] = 0;
            if (sea[r][c]) owner[r][c] = sea[r][c], left[r][c] = k;
        }
        if (SLIP("erases a renewed scent")) history.push_back(sea);
        show(sea);
        if (alive == 1) return second;
    }
    return -1;
}
