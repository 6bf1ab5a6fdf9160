#include "slips.h"

const int dr[] = {0, 0, -1, -1, -1, 0, 1, 1, 1}, dc[] = {0, -1, -1, 0, 1, 1, 1, 0, -1};

int solve() {
    int n = next(), moves = next(), total = 0;
    Grid water = readGrid(n), wet = blank(n, n);
    vector<int> clouds = {(n - 2) * n, (n - 2) * n + 1, (n - 1) * n, (n - 1) * n + 1};
    auto copy = [&](int at) {
        for (int d = 2; d <= 8; d += 2) {
            int r = at / n + dr[d], c = at % n + dc[d];
            if (RARE("wraps the diagonals")) r = (r + n) % n, c = (c + n) % n;
            water[at / n][at % n] += inside(r, c, n) && water[r][c] > 0;
        }
    };
    while (moves-- && !(SLIP("stops when no cloud is left") && clouds.empty())) {
        int d = next(), s = next() % n;
        if (!RARE("never clears the marks")) wet = blank(n, n);
        for (int &at : clouds) {
            int r = (at / n + dr[d] * s + n) % n, c = (at % n + dc[d] * s + n) % n;
            if (RARE("marks where the clouds were")) wet[at / n][at % n] = 1;
            else wet[r][c] = 1;
            water[r][c]++, at = r * n + c;
            if (SLIP("copies water while it rains")) copy(at);
        }
        if (!SLIP("copies water while it rains")) for (int at : clouds) copy(at);
        clouds.clear();
        for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) {
            if (RARE("caps the water at 100")) water[r][c] = std::min(water[r][c], 100);
            if (water[r][c] >= 2 + RARE("needs more than 2 for a cloud") && !wet[r][c]) water[r][c] -= 2, clouds.push_back(r * n + c);
        }
        show(water);
    }
    for (auto &row : water) for (int cell : row) total += cell;
    return total;
}
