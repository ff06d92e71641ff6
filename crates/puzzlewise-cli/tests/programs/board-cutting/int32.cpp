// Adds up in 32 bits.
// Hint: overflow
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int sides[2];
    std::cin >> sides[0] >> sides[1];
    std::vector<std::pair<unsigned, int>> lines;
    for (int axis = 0; axis < 2; axis++)
        for (int line = 1; line < sides[axis]; line++) std::cin >> lines.emplace_back(0, axis).first;
    std::sort(lines.rbegin(), lines.rend());
    unsigned pieces[2] = {1, 1}, total = 0;
    for (auto [cost, axis] : lines) total += cost * pieces[axis], pieces[1 - axis]++;
    std::cout << int(total) << "\n";
}
