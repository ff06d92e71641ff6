// Calls a function of a user's file, for the request on standard input. The crate
// puzzlewise-code describes the request and the reply, in its module `call`.
//
// This header comes before the user's code, so that their macros cannot change it. After their
// code come a PUZZLEWISE_FUNCTION or PUZZLEWISE_METHOD for each function, or a PUZZLEWISE_OPERATION
// for each method of a class and then PUZZLEWISE_CLASS. Last comes PUZZLEWISE_SERVE.

#include <algorithm>
#include <chrono>
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#ifdef PUZZLEWISE_SITE
#include <bits/stdc++.h>
using namespace std;
#endif

#ifdef PUZZLEWISE_LIST_NODE
struct ListNode {
    int val;
    ListNode* next;
    ListNode(int x = 0, ListNode* next = nullptr) : val(x), next(next) {}
};
#endif

#ifdef PUZZLEWISE_TREE_NODE
struct TreeNode {
    int val;
    TreeNode *left, *right;
    TreeNode(int x = 0, TreeNode* left = nullptr, TreeNode* right = nullptr)
        : val(x), left(left), right(right) {}
};
#endif

namespace puzzlewise {

// A longer chain of nodes is taken for a cycle.
constexpr std::size_t max_nodes = 5'000'000;

template <class T> concept Linked = requires(T node) { node->val; node->next; };
template <class T> concept Tree = requires(T node) { node->val; node->left; };
template <class T> concept Range = requires(T& range) { range.begin(); range.end(); };
template <class T> concept Tuple = requires { std::tuple_size<T>::value; };
template <class T> concept Hashed = requires { typename T::hasher; };
template <class T> concept Integer = std::is_integral_v<T> || std::is_same_v<T, __int128>;

inline void say(const std::string& text) {
    std::cout.flush();
    std::printf("\x1epuzzlewise:%s", text.c_str());
    std::fflush(stdout);
}

[[noreturn]] inline void refuse(const std::string& letter_and_cause) {
    say("");
    say(letter_and_cause + "\n");
    std::_Exit(0);
}

// An array does not know its length, so each that was read is kept here.
struct ArrayLength {
    const void* address;
    std::size_t item_size, length;
};

struct Request {
    std::string text, path, shown;
    std::size_t at = 0;
    std::vector<std::pair<bool, long long>> numbers;
    std::vector<ArrayLength> arrays;
    // The links to the nodes of the latest tree, and how long the latest list with a cycle is.
    std::vector<void*> tree_links;
    std::size_t cycle_length = 0;

    Request() {
        char buffer[1 << 16];
        while (std::size_t length = std::fread(buffer, 1, sizeof buffer, stdin)) {
            text.append(buffer, length);
        }
        take("[");
        read(path);
        read(shown);
        each([&] {
            numbers.emplace_back(!take("null"), 0);
            if (numbers.back().first) read(numbers.back().second);
        });
    }

    bool take(std::string_view word) {
        while (text[at] == ' ' || text[at] == ',') at++;
        bool is_next = text.compare(at, word.size(), word) == 0;
        if (is_next) at += word.size();
        return is_next;
    }

    template <class Read> void each(Read read_item) {
        if (!take("[")) refuse("Ua value of the input does not have its parameter's type");
        while (!take("]")) read_item();
    }

    // A string without its quotes and escapes, or a number as it is written.
    std::string word() {
        bool is_quoted = take("\"");
        std::string word;
        while (is_quoted ? text[at] != '"' : text[at] != ',' && text[at] != ']') {
            at += text[at] == '\\';
            word += text[at++];
        }
        at += is_quoted;
        return word;
    }

    template <class T> void read(T& value) {
        if constexpr (std::is_same_v<T, bool>) {
            value = word() == "true";
        } else if constexpr (std::is_same_v<T, char>) {
            value = word()[0];
        } else if constexpr (Integer<T>) {
            std::string digits = word();
            value = 0;
            for (char digit : digits) {
                if (digit != '-') value = 10 * value + (digits[0] == '-' ? '0' - digit : digit - '0');
            }
        } else if constexpr (std::is_floating_point_v<T>) {
            value = std::strtold(word().c_str(), nullptr);
        } else if constexpr (std::is_same_v<T, std::string>) {
            value = word();
        } else if constexpr (std::is_assignable_v<T&, char*>) {
            value = (new std::string(word()))->data();
        } else if constexpr (Linked<T> || Tree<T>) {
            read_nodes(value);
        } else if constexpr (std::is_pointer_v<T>) {
            value = read_array<std::remove_cv_t<std::remove_pointer_t<T>>>();
        } else if constexpr (std::is_array_v<T>) {
            read_row(value);
        } else if constexpr (Tuple<T>) {
            take("[");
            std::apply([&](auto&... items) { (read_member(items), ...); }, value);
            if (!take("]")) refuse("Ua row of the input is longer than its parameter's type");
        } else if constexpr (Range<T>) {
            each([&] {
                typename T::value_type item{};
                read(item);
                value.insert(value.end(), std::move(item));
            });
            // Room to spare would hide an overrun from the sanitizer.
            if constexpr (requires { value.capacity(); }) value.shrink_to_fit();
        } else {
            refuse("Uthe type of one of its parameters is not supported");
        }
    }

    template <class T> void read_member(T& member) {
        if (take("]")) refuse("Ua row of the input is shorter than its parameter's type");
        read(member);
    }

    template <class T> T* read_array() {
        // Read twice, since the array must be exactly as long, for the sanitizer to see an overrun.
        std::size_t start = at, length = 0, known = arrays.size();
        each([&] {
            T item{};
            read(item);
            length++;
        });
        at = start;
        arrays.resize(known);
        T *items = new T[length](), *next = items;
        each([&] { read(*next++); });
        arrays.push_back({items, sizeof(T), length});
        return items;
    }

    template <class T, std::size_t capacity> void read_row(T (&row)[capacity]) {
        std::size_t length = 0;
        auto next = [&]() -> T& {
            if (length == capacity) refuse("Fan array of " + std::to_string(capacity) + " columns");
            return row[length++];
        };
        if constexpr (std::is_same_v<T, char>) {
            for (char character : word()) next() = character;
        } else {
            each([&] { read(next()); });
        }
        arrays.push_back({row, sizeof(T), length});
    }

    template <class Node> void read_nodes(Node*& first) {
        if (!take("[")) return find_node(first);
        at--;
        cycle_length = 0;
        // The links that the next nodes go to, in order.
        std::vector<Node**> links{&first};
        std::size_t filled = 0;
        each([&] {
            Node*& link = *links[filled++];
            if (take("null")) return;
            if (take("\"@")) {
                cycle_length = filled - 1;
                link = *links[std::stoul(word())];
                return;
            }
            decltype(link->val) value{};
            read(value);
            link = new Node(value);
            if constexpr (Linked<Node*>) {
                links.push_back(&link->next);
            } else {
                links.insert(links.end(), {&link->left, &link->right});
            }
        });
        tree_links.assign(links.begin(), links.end());
    }

    template <class Node> void find_node(Node*& node) {
        decltype(node->val) value{};
        read(value);
        auto has_value = [&](void* link) { return (node = *static_cast<Node**>(link)) && node->val == value; };
        node = *static_cast<Node**>(*std::find_if(tree_links.begin(), tree_links.end(), has_value));
    }
};

inline Request& request() {
    static Request& request = *new Request();
    return request;
}

struct Reply {
    std::string text = "V";

    void write_string(std::string_view string) {
        text += '"';
        for (unsigned char byte : string) {
            char escaped[8] = {char(byte)};
            if (byte < ' ' || byte == '"' || byte == '\\') std::snprintf(escaped, 8, "\\u%04x", byte);
            text += escaped;
        }
        text += '"';
    }

    template <class Items> void write_all(const Items& items) {
        text += '[';
        for (const auto& item : items) write(item), text += ',';
        text += ']';
    }

    template <class T> void write(const T& value) {
        if constexpr (std::is_same_v<T, char>) {
            write_string({&value, 1});
        } else if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, std::vector<bool>::const_reference>) {
            text += value ? "true" : "false";
        } else if constexpr (Integer<T>) {
            if (value < 0) text += '-';
            std::size_t start = text.size();
            for (T rest = value; rest != 0 || text.size() == start; rest /= 10) {
                text += char('0' + std::abs(int(rest % 10)));
            }
            std::reverse(text.begin() + start, text.end());
        } else if constexpr (std::is_floating_point_v<T>) {
            write_float(value);
        } else if constexpr (std::is_convertible_v<T, std::string_view> && !std::is_array_v<T>) {
            write_string(value);
        } else if constexpr (Linked<T> || Tree<T>) {
            write_nodes(value);
        } else if constexpr (std::is_pointer_v<T> || std::is_array_v<T>) {
            write_array(&value[0]);
        } else if constexpr (Hashed<T>) {
            write_sorted(value);
        } else if constexpr (Range<T>) {
            write_all(value);
        } else if constexpr (Tuple<T>) {
            text += '[';
            std::apply([&](const auto&... items) { ((write(items), text += ','), ...); }, value);
            text += ']';
        } else {
            refuse("Uthe type of its result is not supported");
        }
    }

    // In the fewest digits that read back, as Python and Java print it.
    void write_float(double value) {
        char digits[32];
        for (int precision = 15; precision <= 17; precision++) {
            std::snprintf(digits, sizeof digits, "%.*g", precision, value);
            if (std::strtod(digits, nullptr) == value) break;
        }
        text += digits;
        if (std::string_view(digits).find_first_of(".en") == std::string_view::npos) text += ".0";
    }

    template <class T> void write_sorted(const T& items) {
        std::vector<const typename T::value_type*> sorted;
        for (const auto& item : items) sorted.push_back(&item);
        std::sort(sorted.begin(), sorted.end(), [](auto a, auto b) { return *a < *b; });
        text += '[';
        for (auto item : sorted) write(*item), text += ',';
        text += ']';
    }

    template <class T> void write_array(const T* items) {
        for (ArrayLength array : request().arrays) {
            if (array.address != items || array.item_size != sizeof(T)) continue;
            text += '[';
            for (std::size_t index = 0; index < array.length; index++) write(items[index]), text += ',';
            text += ']';
            return;
        }
        refuse("Uit returns a pointer, whose length is not known");
    }

    template <class Node> void write_nodes(Node* first) {
        std::vector<Node*> nodes{first};
        for (std::size_t index = 0; index < nodes.size(); index++) {
            if (index > max_nodes) std::fputs("the nodes of the result form a cycle\n", stderr), std::_Exit(1);
            Node* node = nodes[index];
            if constexpr (Linked<Node*>) {
                if (node && nodes.size() != request().cycle_length) nodes.push_back(node->next);
            } else {
                if (node) nodes.insert(nodes.end(), {node->left, node->right});
            }
        }
        while (!nodes.empty() && !nodes.back()) nodes.pop_back();
        text += '[';
        for (Node* node : nodes) node ? write(node->val) : void(text += "null"), text += ',';
        text += ']';
    }
};

template <class T, std::size_t rank> struct Rows {
    T* items;
    const std::size_t* strides;

    operator void*() const { return items; }

    template <class Index> auto operator[](Index index) const {
        if constexpr (rank == 2) {
            return items + index * *strides;
        } else {
            return Rows<T, rank - 1>{items + index * *strides, strides + 1};
        }
    }
};

// Stands in for an array whose lengths are variables, which GCC's lambdas cannot capture.
template <class T, std::size_t rank> struct Array {
    // The items in the whole array, and then in one row of each level.
    std::size_t counts[rank];
    T* items;

    template <class... Lengths> Array(Lengths... lengths) : counts{std::size_t(lengths)...} {
        for (std::size_t level = rank - 1; level > 0; level--) counts[level - 1] *= counts[level];
        items = new T[counts[0]]();
    }

    ~Array() { delete[] items; }

    std::size_t bytes() const { return counts[0] * sizeof(T); }

    auto view() const {
        if constexpr (rank == 1) {
            return items;
        } else {
            return Rows<T, rank>{items, counts + 1};
        }
    }
};

template <class Parameter, class Value> decltype(auto) pass(Value& value) {
    if constexpr (std::is_rvalue_reference_v<Parameter>) {
        return std::move(value);
    } else {
        return (value);
    }
}

inline void tell_time(std::chrono::steady_clock::time_point started) {
    std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - started;
    std::fprintf(stderr, "\x1epuzzlewise:%.0f\n", time.count());
}

// They are never freed, since the function may have done that.
template <class... Parameters> auto& read_arguments() {
    auto& arguments = *new std::tuple<std::remove_cvref_t<Parameters>...>{};
    std::apply([](auto&... values) { (request().read(values), ...); }, arguments);
    request().take("]");
    return arguments;
}

// Makes the calls and ends the program, if the request is for this function. `answer` is the index of
// the argument to show beside the result, or -1.
template <int answer, class... Parameters, class Function>
bool offer(const char* path, void (*)(Parameters...), Function function) {
    if (request().path != path) return false;
    auto call = [&](auto&... values) -> decltype(auto) { return function(pass<Parameters>(values)...); };
    while (request().take("[")) {
        auto& arguments = read_arguments<Parameters...>();
        Reply reply;
        say("");
        auto started = std::chrono::steady_clock::now();
        if constexpr (!std::is_void_v<decltype(std::apply(call, arguments))>) {
            auto&& result = std::apply(call, arguments);
            tell_time(started);
            reply.write(result);
        } else {
            std::apply(call, arguments);
            tell_time(started);
            if constexpr (answer >= 0) reply.text += "null";
            else if constexpr (sizeof...(Parameters) > 0) reply.write(std::get<0>(arguments));
        }
        if constexpr (answer >= 0) {
            reply.text.insert(1, "[") += ',';
            reply.write(std::get<answer>(arguments));
            reply.text += ']';
        }
        say(reply.text + "\n");
    }
    std::_Exit(0);
}

struct Operation {
    std::string name;
    // Reads the arguments, and calls the method on an object. The result goes to the reply.
    std::function<void(void*, Reply&)> call;
};

inline std::vector<Operation> operations;
inline std::jmp_buf before_operation;

template <class Owner, class... Parameters, class Method>
bool add_operation(const char* name, void (*)(Parameters...), Method method) {
    operations.push_back({name, [=](void* self, Reply& reply) {
        auto call = [&](auto&... values) -> decltype(auto) { return method(*static_cast<Owner*>(self), pass<Parameters>(values)...); };
        auto& arguments = read_arguments<Parameters...>();
        if constexpr (std::is_void_v<decltype(std::apply(call, arguments))>) {
            std::apply(call, arguments);
        } else {
            reply.write(std::apply(call, arguments));
        }
    }});
    return true;
}

// A check of the library aborts, as on `top` of an empty stack. That counts as raising an error.
inline bool raises(const Operation& operation, void* self, Reply& reply) {
    std::signal(SIGABRT, [](int) { std::longjmp(before_operation, 1); });
    if (setjmp(before_operation)) return true;
    try {
        operation.call(self, reply);
        return false;
    } catch (const std::bad_alloc&) {
        throw;
    } catch (...) {
        return true;
    }
}

// For each list of calls, makes an object and gives the results of its operations. Then ends the program.
template <class Owner, class... Parameters> bool operate(void (*)(Parameters...)) {
    while (request().take("[") && request().take("[")) {
        auto& arguments = read_arguments<Parameters...>();
        Reply reply{"V[void"};
        say("");
        auto started = std::chrono::steady_clock::now();
        void* self = std::apply([](auto&... values) { return new Owner(pass<Parameters>(values)...); }, arguments);
        while (!request().take("]") && request().take("[")) {
            std::string name = request().word(), what = request().word();
            auto is_it = [&](const Operation& it) { return it.name == name; };
            const Operation& operation = *std::find_if(operations.begin(), operations.end(), is_it);
            std::size_t start = (reply.text += ',').size();
            if (request().shown != "tries") operation.call(self, reply);
            else if (raises(operation, self, reply)) what = "raised";
            if (what != "value") reply.text.replace(start, std::string::npos, what);
        }
        tell_time(started);
        say(reply.text + "]\n");
    }
    std::_Exit(0);
}

// The request is for the file's own `main`, which runs next.
inline bool offer_main() {
    say("");
    return true;
}

}  // namespace puzzlewise

inline long long puzzlewise_number(std::size_t index, long long written) {
    auto [is_given, number] = puzzlewise::request().numbers[index];
    return is_given ? number : written;
}

// These run after the user's globals are made and before `main`, which so needs no other name.
#define PUZZLEWISE_OFFER(id, path, answer, type, callee)                                      \
    static bool puzzlewise_offer_##id = puzzlewise::offer<answer>(                            \
        path, static_cast<type*>(nullptr), [](auto&&... puzzlewise_values) -> decltype(auto) { \
            return callee(static_cast<decltype(puzzlewise_values)>(puzzlewise_values)...);    \
        });

#define PUZZLEWISE_FUNCTION(id, path, answer, name, ...) \
    using puzzlewise_type_##id = void(__VA_ARGS__);      \
    PUZZLEWISE_OFFER(id, path, answer, puzzlewise_type_##id, ::name)

// The parameters' types may have names that only the class knows.
#define PUZZLEWISE_SCOPE(id, owner, ...)           \
    struct puzzlewise_scope_##id : owner {         \
        using puzzlewise_type = void(__VA_ARGS__); \
    };

#define PUZZLEWISE_METHOD(id, path, answer, owner, name, ...) \
    PUZZLEWISE_SCOPE(id, owner, __VA_ARGS__)                  \
    PUZZLEWISE_OFFER(id, path, answer, puzzlewise_scope_##id::puzzlewise_type, (new owner())->name)

#define PUZZLEWISE_OPERATION(id, owner, name, ...)                                                \
    PUZZLEWISE_SCOPE(id, owner, __VA_ARGS__)                                                      \
    static bool puzzlewise_offer_##id = puzzlewise::add_operation<owner>(                         \
        #name, static_cast<puzzlewise_scope_##id::puzzlewise_type*>(nullptr),                     \
        [](owner& puzzlewise_self, auto&&... puzzlewise_values) -> decltype(auto) {               \
            return puzzlewise_self.name(static_cast<decltype(puzzlewise_values)>(puzzlewise_values)...); \
        });

#define PUZZLEWISE_CLASS(owner, ...)                             \
    PUZZLEWISE_SCOPE(class, owner, __VA_ARGS__)                  \
    static bool puzzlewise_offer_class = puzzlewise::operate<owner>( \
        static_cast<puzzlewise_scope_class::puzzlewise_type*>(nullptr));

#define PUZZLEWISE_SERVE static bool puzzlewise_offer_main = puzzlewise::offer_main();
#define PUZZLEWISE_EMPTY_MAIN \
    signed main() {}
