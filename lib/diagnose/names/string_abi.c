// libstdc++ has two layouts of std::string and std::list, and a macro chooses between them. The
// newer lies in the namespace __cxx11, and tags the name of a function that returns one.
#include "diagnose/names/twins.h"

static const char *without_abi(const char *name) {
  name = text_replace(text_replace(name, "[abi:cxx11]", ""), "std::__cxx11::", "std::");
  return text_replace(text_replace(name, " ", ""),
                      "std::basic_string<char,std::char_traits<char>,std::allocator<char>>",
                      "std::string");
}

void diagnose_string_abi(const Evidence *evidence, Report *report) {
  FOR_EACH (finding, twins_find(evidence, report, (Likeness){.respell = without_abi}).findings) {
    const Input *definer = finding->cause, *referrer = finding_referrer(evidence, finding);
    bool wants_new = strstr(name_text(finding->first), "cxx11");
    const char *what = format("%s the other std::string ABI in %s",
                              finding_word(finding, "has", "have"), definer->name);
    Message *message = finding_report(evidence, report, finding, what);
    message_line(message, "%s was compiled with _GLIBCXX_USE_CXX11_ABI=%d, and %s with %d",
                 referrer->name, wants_new, definer->name, !wants_new);
    message_line(message, "fix: compile %s with -D_GLIBCXX_USE_CXX11_ABI=%d",
                 input_source_name(referrer), !wants_new);
  }
}
