// Prints a board of 14500 with sides from 4 to 6, for the seed in its argument.
#include <cstdlib>
#include <iostream>
#include <random>

int main(int, char **argv) {
    std::mt19937 random(std::atoi(argv[1]));
    int rows = 4 + random() % 3, columns = 4 + random() % 3;
    std::cout << rows << ' ' << columns << '\n';
    for (int i = 1; i <= rows * columns; i++) std::cout << 1 + random() % 1000 << (i % columns ? ' ' : '\n');
}
