#include "slips.h"

struct Sea { Grid number = blank(4, 4), heading = blank(4, 4); };
const int dr[] = {-1, -1, 0, 1, 1, 1, 0, -1}, dc[] = {0, -1, -1, -1, 0, 1, 1, 1};

void swim(Sea &s, int n, int sharkRow, int sharkCol) {
    for (int r = 0; r < 4; r++) for (int c = 0; c < 4; c++) {
        if (s.number[r][c] != n) continue;
        int d = s.heading[r][c];
        while (!inside(r + dr[d], c + dc[d], 4) || (r + dr[d] == sharkRow && c + dc[d] == sharkCol)) d = (d + (RARE("turns clockwise") ? 7 : 1)) % 8;
        if (!RARE("forgets the turn")) s.heading[r][c] = d;
        std::swap(s.number[r][c], s.number[r + dr[d]][c + dc[d]]);
        std::swap(s.heading[r][c], s.heading[r + dr[d]][c + dc[d]]);
        return;
    }
}

int hunt(Sea &s, int r, int c) {
    int eaten = s.number[r][c], d = s.heading[r][c], best = 0;
    s.number[r][c] = 0;
    Sea before = s;
    for (int n = 1; n <= 16 - RARE("leaves fish 16 out"); n++) swim(s, n, r, c);
    show(s.number);
    for (int k = 1; k <= 3 - SLIP("looks two cells ahead") && inside(r + k * dr[d], c + k * dc[d], 4); k++) {
        int row = r + k * dr[d], col = c + k * dc[d];
        if ((SLIP("chooses before the fish move") ? before : s).number[row][col] == 0) {
            if (SLIP("stops at an empty cell")) break;
            continue;
        }
        Sea saved = s;
        best = std::max(best, hunt(s, row, col));
        if (!SLIP("does not restore the board")) s.number = saved.number;
        if (!SLIP("does not restore the directions")) s.heading = saved.heading;
        if (SLIP("does not bring the fish back")) s.number[row][col] = 0;
    }
    return eaten + best;
}

int solve() {
    Sea s;
    for (int r = 0; r < 4; r++) for (int c = 0; c < 4; c++) s.number[r][c] = next(), s.heading[r][c] = next() - 1;
    return hunt(s, 0, 0);
}
