// Each solution here is right, and shares no code with its notebook. Given the name of one
// of its slips as an argument, it makes that slip.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <vector>
using std::vector;
typedef vector<vector<int>> Grid;

const char *chosen = "";

// SLIP marks a well-known mistake, and RARE one that the test tries only if asked to.
#define SLIP(name) ([] { static const bool made = !strcmp(chosen, name); return made; }())
#define RARE SLIP

int next() {
    int n = 0;
    scanf("%d", &n);
    return n;
}

Grid blank(int rows, int cols) { return Grid(rows, vector<int>(cols)); }

Grid readGrid(int n) {
    Grid g = blank(n, n);
    for (auto &row : g) for (int &cell : row) cell = next();
    return g;
}

bool inside(int r, int c, int n) { return r >= 0 && r < n && c >= 0 && c < n; }

// show prints a step, until the run is too long for a check to follow.
void show(const Grid &g) {
    static long cells;
    if ((cells += g.size() * g[0].size()) > 300000) return;
    for (auto &row : g) {
        for (int cell : row) fprintf(stderr, "%d ", cell);
        fprintf(stderr, "\n");
    }
    fprintf(stderr, "\n");
}

int solve();

int main(int argc, char **argv) {
    if (argc > 1) chosen = argv[1];
    setvbuf(stderr, nullptr, _IOFBF, 1 << 16);
    printf("%d\n", solve());
}
