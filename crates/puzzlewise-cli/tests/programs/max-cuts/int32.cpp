// Multiplies in 32 bits.
// Hint: overflow
#include <iostream>

int main() {
    unsigned rows, columns;
    std::cin >> rows >> columns;
    std::cout << int((rows - 1) * (columns - 1)) << "\n";
}
