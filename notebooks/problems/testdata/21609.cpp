#include <array>
#include "slips.h"

const int dr[] = {-1, 1, 0, 0}, dc[] = {0, 0, -1, 1}, none = -2;
int n;
Grid board;

void fall() {
    for (int c = 0; c < n; c++) for (int from = n - 2; from >= RARE("leaves the top row in the air"); from--) {
        for (int r = from; r + 1 < n && board[r][c] >= RARE("leaves rainbows in the air") && board[r + 1][c] == none; r++) std::swap(board[r][c], board[r + 1][c]);
    }
}

int solve() {
    n = next(), next(), board = readGrid(n);
    for (int score = 0;;) {
        std::array<int, 4> best = {};
        vector<int> chosenCells;
        Grid seen = blank(n, n);
        for (int at = 0; at < n * n; at++) {
            int colour = board[at / n][at % n], rainbows = 0, anchor = at;
            if (colour <= 0 || seen[at / n][at % n]++) continue;
            vector<int> cells = {at};
            for (size_t i = 0; i < cells.size(); i++) for (int d = 0; d < 4; d++) {
                int r = cells[i] / n + dr[d], c = cells[i] % n + dc[d];
                if (!inside(r, c, n) || seen[r][c] || (board[r][c] && board[r][c] != colour)) continue;
                seen[r][c] = 1, rainbows += !board[r][c], cells.push_back(r * n + c);
            }
            for (int cell : cells) {
                if (!board[cell / n][cell % n] && !SLIP("leaves rainbows marked")) seen[cell / n][cell % n] = 0;
                if (SLIP("lets a rainbow be the anchor")) anchor = std::min(anchor, cell);
                if (RARE("anchors a group at its last block") && board[cell / n][cell % n]) anchor = std::max(anchor, cell);
            }
            std::array<int, 4> rank = {(int)cells.size(), rainbows, anchor / n, anchor % n};
            if (SLIP("ignores the rainbow count")) rank[1] = 0;
            if (SLIP("prefers the smallest anchor")) rank[2] *= -1, rank[3] *= -1;
            if (RARE("prefers the smallest column")) rank[3] *= -1;
            if (RARE("compares the column first")) std::swap(rank[2], rank[3]);
            if (rank > best) best = rank, chosenCells = cells;
        }
        if (best[0] < 2 - RARE("takes a single block")) return score;
        score += best[0] * best[0];
        for (int cell : chosenCells) board[cell / n][cell % n] = none;
        fall();
        Grid old = board;
        for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) board[n - 1 - c][r] = old[r][c];
        fall();
        show(board);
    }
}
