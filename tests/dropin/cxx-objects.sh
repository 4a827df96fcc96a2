#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

compile main.cc '#include <cmath>
#include <string>
int main(int count, char **) { try { throw std::to_string(std::cbrt(count)); } catch (...) { return 0; } }'
links main.o
./app
links -static-libstdc++ main.o
not depends_on 'stdc\+\+'
links -static main.o
./app
