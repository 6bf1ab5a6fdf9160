#include <iostream>
#include <queue>

struct Cell { int row, col, seconds; };

int n, sea[20][20], size = 2;

bool earlier(Cell a, Cell b) { return a.seconds < b.seconds; }

// The fish to eat next. Its seconds are 0 if there is none.
Cell nearest(Cell shark) {
    const int dr[] = {-1, 0, 0, 1}, dc[] = {0, -1, 1, 0};
    bool seen[20][20] = {};
    Cell best = {};
    std::queue<Cell> queue;
    queue.push({shark.row, shark.col, 0});
    seen[shark.row][shark.col] = true;
    for (; !queue.empty(); queue.pop()) {
        Cell at = queue.front();
        int fish = sea[at.row][at.col];
        bool edible = 0 < fish && fish < size;
        if (edible && (!best.seconds || earlier(at, best))) best = at;
        for (int d = 0; d < 4; d++) {
            int r = at.row + dr[d], c = at.col + dc[d];
            if (r < 0 || r >= n || c < 0 || c >= n) continue;
            if (seen[r][c] || sea[r][c] > size) continue;
            seen[r][c] = true;
            queue.push({r, c, at.seconds + 1});
        }
    }
    return best;
}

int main() {
    Cell shark = {};
    std::cin >> n;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            std::cin >> sea[r][c];
            if (sea[r][c] == 9) shark = {r, c, 0}, sea[r][c] = 0;
        }
    int total = 0, eaten = 0;
    while ((shark = nearest(shark)).seconds) {
        total += shark.seconds;
        sea[shark.row][shark.col] = 0;
        if (++eaten == size) size++, eaten = 0;
    }
    std::cout << total << '\n';
}
