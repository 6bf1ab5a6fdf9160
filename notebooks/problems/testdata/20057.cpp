#include "slips.h"

const int dr[] = {0, 1, 0, -1}, dc[] = {-1, 0, 1, 0}, percent[] = {1, 1, 2, 2, 7, 7, 10, 10, 5};
int rowOf[4][9] = {
    {-1, 1, -2, 2, -1, 1, -1, 1, 0}, {-1, -1, 0, 0, 0, 0, 1, 1, 2}, {-1, 1, -2, 2, -1, 1, -1, 1, 0}, {1, 1, 0, 0, 0, 0, -1, -1, -2}};
int colOf[4][9] = {
    {1, 1, 0, 0, 0, 0, -1, -1, -2}, {-1, 1, -2, 2, -1, 1, -1, 1, 0}, {-1, -1, 0, 0, 0, 0, 1, 1, 2}, {-1, 1, -2, 2, -1, 1, -1, 1, 0}};

int solve() {
    if (SLIP("mistypes one offset")) colOf[3][0] = 1;
    if (RARE("mistypes an offset going down")) rowOf[1][0] = 1;
    int n = next(), r = n / 2, c = n / 2, lost = 0;
    if (RARE("has room for only 400 rows") && n > 400) return 0;
    Grid sand = readGrid(n);
    auto drop = [&](int r, int c, int amount) { (inside(r, c, n) ? sand[r][c] : lost) += amount; };
    for (int length = 1, d = 0; length <= n - SLIP("omits the last leg"); length += d % 2, d = (d + 1) % 4) {
        for (int i = 0; i < length; i++) {
            r += dr[d], c += dc[d];
            if (c < 0 || (RARE("omits the last cell") && r == 0 && c == 0)) return lost;
            int whole = sand[r][c], rest = whole;
            for (int k = 0; k < 9; k++) {
                int amount = (RARE("takes shares of what is left") ? rest : whole) * percent[k] / 100;
                drop(r + rowOf[d][k], c + colOf[d][k], amount);
                rest -= amount;
            }
            if (!RARE("forgets the rest that falls off") || inside(r + dr[d], c + dc[d], n)) {
                drop(r + dr[d], c + dc[d], SLIP("gives the rest 55%") ? whole * 55 / 100 : rest);
            }
            sand[r][c] = 0;
            show(sand);
        }
    }
    return lost;
}
