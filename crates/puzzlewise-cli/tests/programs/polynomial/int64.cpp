// Evaluates in 64 bits.
// Hint: overflow
#include <iostream>

int main() {
    unsigned long long x;
    std::cin >> x;
    std::cout << (long long)(x * x * x * x * x * x + x * x + 9894845) % 971 << "\n";
}
