#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

compile gpu.cu '#include <list>
  #include <string>
  __global__ void kernel() {}
  namespace ns { int size(const std::string &s) { return s.size(); } std::string name() { return ""; } }
  int count(std::list<std::string> &l) { return l.size(); }'
user='#include <list>
  #include <string>
  namespace ns { int size(const std::string &); std::string name(); }
  int count(std::list<std::string> &);
  int main() { std::list<std::string> l; return ns::size(ns::name()) + count(l); }'
archive gpu.a gpu.o
links -shared gpu.o -o libgpu.so
fixtures whole
for definer in gpu.o gpu.a ./libgpu.so; do
  compile user.cc "$user" -D_GLIBCXX_USE_CXX11_ABI=0
  links -shared user.o whole.o $definer
  says "other std::string ABI in $definer" '[allow=undefined-name]'
  refuses user.o whole.o $definer
  says ns::size ns::name count "other std::string ABI in $definer" 'compile user.cc with'
  compile user.cc "$user" "$(advice '-D.*')"
  links user.o whole.o $definer
  ./app
done

# Without CUDA, the linker alone speaks.
compile plain.cc '#include <string>
  int size(std::string) { return 0; }' -D_GLIBCXX_USE_CXX11_ABI=0
compile user.cc '#include <string>
  int size(std::string); int main() { return size(""); }'
refuses c++ user.o plain.o
not contains cudald: <messages
