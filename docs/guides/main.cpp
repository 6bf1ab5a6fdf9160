#include <iostream>

int n, ice[52][52]; // with a border of sea

// Melts a year's ice.
void melt() {
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= n; c++) {
            int sea = !ice[r - 1][c] + !ice[r + 1][c] + !ice[r][c - 1] + !ice[r][c + 1];
            ice[r][c] = ice[r][c] > sea ? ice[r][c] - sea : 0;
        }
}

int main() {
    int years, total = 0;
    std::cin >> n >> years;
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= n; c++) std::cin >> ice[r][c];
    while (years--) {
        melt();
    }
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= n; c++) total += ice[r][c];
    std::cout << total << '\n';
}
