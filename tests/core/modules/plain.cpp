// A library that is not a module.

int plain_answer() {
    return 42;
}
