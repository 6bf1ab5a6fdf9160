#include "slips.h"

const int dr[] = {-1, 1, 0, 0}, dc[] = {0, 0, -1, 1};
int n, likes[401][4], points[] = {0, 1, 10, 100, 1000};
Grid room;

void look(int student, int r, int c, int &liked, int &empty) {
    liked = empty = 0;
    for (int d = 0; d < 4; d++) {
        if (!inside(r + dr[d], c + dc[d], n)) {
            empty += SLIP("counts seats beyond the wall");
            continue;
        }
        int other = room[r + dr[d]][c + dc[d]];
        empty += other == 0, liked += std::count(likes[student], likes[student] + 4, other);
    }
}

int solve() {
    if (RARE("scores 1 for no friend")) points[0] = 1;
    if (RARE("scores 100 for four friends")) points[4] = 100;
    n = next(), room = blank(n, n);
    int total = 0, liked, empty;
    for (int i = 0; i < n * n; i++) {
        int student = next(), row = 0, col = 0, mostLiked = SLIP("starts the best counts at 0") - 1, mostEmpty = mostLiked;
        for (int &other : likes[student]) other = next();
        for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) {
            if (room[r][c]) continue;
            look(student, r, c, liked, empty);
            if (liked > mostLiked || ((liked == mostLiked || RARE("lets empty seats outweigh friends")) && empty > mostEmpty)) {
                mostLiked = liked, row = r, col = c;
                mostEmpty = RARE("keeps the old count of empty seats") ? std::max(empty, mostEmpty) : empty;
            }
        }
        room[row][col] = student;
        if (SLIP("scores on sitting down")) total += points[mostLiked];
        show(room);
    }
    for (int r = 0; r < n && !SLIP("scores on sitting down"); r++) for (int c = 0; c < n; c++) {
        look(room[r][c], r, c, liked, empty);
        total += room[r][c] ? points[liked] : 0;
    }
    return total;
}
