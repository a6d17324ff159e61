// Prints one hash of all that the library gives for a broad workload. Every build must print the same.

#include "workload.hpp"

int main() { portable::print_hash(); }
