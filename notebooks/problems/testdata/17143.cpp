#include "slips.h"

struct Shark { int r, c, speed, d, size; };
const int dr[] = {0, -1, 1, 0, 0}, dc[] = {0, 0, 0, 1, -1}, turned[] = {0, 2, 1, 4, 3};

int solve() {
    int rows = next(), cols = next(), total = 0;
    vector<vector<Shark>> sea(rows, vector<Shark>(cols));
    for (int m = next(); m--;) {
        Shark s = {next() - 1, next() - 1, next(), next(), next()};
        if (RARE("swaps left and right") && s.d > 2) s.d = turned[s.d];
        int length = s.d <= 2 && !SLIP("takes one period for both axes") ? rows : cols;
        s.speed %= RARE("takes twice the length for the period") ? 2 * length : 2 * (length - 1);
        sea[s.r][s.c] = s;
    }
    for (int col = 0; col < cols - RARE("skips the last column"); col++) {
        for (auto &row : sea) {
            if (!row[col].size) continue;
            total += row[col].size, row[col] = {};
            if (!RARE("catches the whole column")) break;
        }
        vector<vector<Shark>> fresh(rows, vector<Shark>(cols));
        Grid arrived = blank(rows, cols);
        for (int r = 0; r < rows; r++) for (int c = 0; c < cols; c++) {
            Shark s = sea[r][c];
            if (!s.size) continue;
            sea[r][c] = {};
            int d = s.d;
            for (int i = 0; i < s.speed; i++) {
                if (s.r + dr[d] < 0 || s.r + dr[d] >= rows || s.c + dc[d] < 0 || s.c + dc[d] >= cols) d = turned[d];
                s.r += dr[d], s.c += dc[d];
            }
            if (!RARE("forgets the turn")) s.d = d;
            if (SLIP("moves on one board") && sea[s.r][s.c].size) {
                if (sea[s.r][s.c].size > s.size) continue;
                sea[s.r][s.c] = {};
            }
            Shark &there = fresh[s.r][s.c];
            if (RARE("keeps the loser's speed") && there.size) there.size = std::max(there.size, s.size);
            else if (s.size > there.size || RARE("lets the last one win")) there = s;
        }
        sea = fresh;
        for (auto &row : sea) for (Shark s : row) if (s.size) arrived[s.r][s.c] = s.size;
        show(arrived);
    }
    return RARE("sums in 16 bits") ? (unsigned short)total : total;
}
