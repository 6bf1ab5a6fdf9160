#include "slips.h"

struct Ball { int r, c, mass, speed, d; };
const int dr[] = {-1, -1, 0, 1, 1, 1, 0, -1}, dc[] = {0, 1, 1, 1, 0, -1, -1, -1};
int n;

Ball moved(Ball b) {
    if (SLIP("wraps along the diagonal") && b.d % 2) {
        for (int i = 0; i < b.speed; i++) {
            if (inside(b.r + dr[b.d], b.c + dc[b.d], n)) b.r += dr[b.d], b.c += dc[b.d];
            else while (inside(b.r - dr[b.d], b.c - dc[b.d], n)) b.r -= dr[b.d], b.c -= dc[b.d];
        }
        return b;
    }
    b.r = (b.r + dr[b.d] * (b.speed % n) + n) % n, b.c = (b.c + dc[b.d] * (b.speed % n) + n) % n;
    return b;
}

int solve() {
    n = next();
    vector<Ball> balls(next());
    int rounds = next(), total = 0;
    for (Ball &b : balls) {
        b = {next() - 1, next() - 1, next(), next(), next()};
        if (RARE("keeps only the speed's remainder")) b.speed %= n;
    }
    vector<vector<Ball>> cells(n * n);
    while (rounds--) {
        for (Ball b : balls) b = moved(b), cells[b.r * n + b.c].push_back(b);
        balls.clear();
        for (auto &here : cells) {
            int count = here.size(), mass = 0, speed = 0, sum = 0;
            bool mixed = false;
            for (Ball b : here) {
                mass += RARE("divides each mass") ? b.mass / 5 * 5 : b.mass, speed += b.speed, sum += b.d;
                mixed = (mixed && !RARE("compares only the first and the last")) || b.d % 2 != here[0].d % 2;
            }
            if (RARE("goes by the sum of the directions")) mixed = sum % 2;
            if (count == 1 && (mass >= 5 || !RARE("drops a light one that is alone"))) balls.push_back(here[0]);
            for (int d = mixed; count > 1 && d < 8 && (mass >= 5 || SLIP("keeps fireballs of mass 0")); d += 2) {
                Ball b = {here[0].r, here[0].c, mass / 5, speed / (RARE("halves the speed") ? 2 : count), d};
                balls.push_back(SLIP("moves the pieces at once") ? moved(b) : b);
            }
            here.clear();
        }
        Grid masses = blank(n, n);
        for (Ball b : balls) masses[b.r][b.c] += b.mass;
        show(masses);
    }
    for (Ball b : balls) total += b.mass;
    return total;
}
