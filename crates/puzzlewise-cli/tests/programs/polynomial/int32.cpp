// Evaluates in 32 bits.
// Hint: overflow
#include <iostream>

int main() {
    unsigned long long given;
    std::cin >> given;
    unsigned x = given;
    std::cout << int(x * x * x * x * x * x + x * x + 9894845) % 971 << "\n";
}
