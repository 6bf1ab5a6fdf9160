#include "slips.h"

const int dr[] = {0, -1, 1, 0, 0}, dc[] = {0, 0, 0, -1, 1};

int solve() {
    int n = next(), casts = next(), score = 0;
    Grid board = readGrid(n), seen = blank(n, n);
    vector<int *> path; // found from the outside in
    for (int r = 0, c = 0, down = 0, right = 1; (int)path.size() < n * n - 1; r += down, c += right) {
        path.insert(path.begin(), &board[r][c]), seen[r][c] = 1;
        if (!inside(r + down, c + right, n) || seen[r + down][c + right]) std::swap(down, right), right = -right;
    }
    int room = path.size();
    auto at = [&](int i) { return i < room ? *path[i] : 0; };
    auto slide = [&] {
        int first = SLIP("does not refill the first cell"), to = first;
        for (int i = first; i < room; i++) if (int marble = at(i)) *path[i] = 0, *path[to++] = marble;
    };
    for (; casts--; show(board)) {
        for (int d = next(), s = next(); s; s--) {
            int &cell = board[n / 2 + dr[d] * s][n / 2 + dc[d] * s];
            score += RARE("scores what is destroyed") * cell, cell = 0;
        }
        slide();
        for (bool again = true; again; slide()) {
            again = false;
            for (int i = 0, end; at(i); i = end) {
                for (end = i; at(end) == at(i);) end++;
                if (end - i < 4 || (SLIP("never explodes the last run") && !at(end))) continue;
                for (int k = i; k < end; k++) score += *path[k], *path[k] = 0;
                again = !RARE("explodes only once");
                if (RARE("explodes one run at a time")) break;
            }
        }
        vector<int> changed;
        if (SLIP("assumes that a marble is left")) vector<int>(at(0) > 0).at(0);
        for (int i = 0, end; at(i); i = end) {
            for (end = i; at(end) == at(i);) end++;
            if (at(end) || !RARE("does not change the last run")) changed.insert(changed.end(), {end - i, at(i)});
        }
        changed.resize(room - 2 * RARE("drops the last pair that fits"));
        changed.resize(room);
        for (int i = 0; i < room; i++) *path[i] = changed[i];
    }
    return score;
}
