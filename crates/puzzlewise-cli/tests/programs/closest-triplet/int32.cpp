// Subtracts in 32 bits.
// Hint: overflow
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    std::vector<int> lists[3];
    for (auto& list : lists) { int length; std::cin >> length; list.resize(length); }
    for (auto& list : lists) for (int& number : list) std::cin >> number;
    size_t at[3] = {};
    int best = 2147483647;
    while (at[0] < lists[0].size() && at[1] < lists[1].size() && at[2] < lists[2].size()) {
        int picks[3] = {lists[0][at[0]], lists[1][at[1]], lists[2][at[2]]};
        int *low = std::min_element(picks, picks + 3), *high = std::max_element(picks, picks + 3);
        best = std::min(best, int(unsigned(*high) - unsigned(*low)));
        at[low - picks]++;
    }
    std::cout << best << "\n";
}
