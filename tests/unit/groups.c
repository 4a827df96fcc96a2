// Which modules of a split link share an image.
#include "unit.h"

enum { FUNCTION = SYMBOL_DEFINED | SYMBOL_FUNCTION, WEAK = SYMBOL_DEFINED | SYMBOL_WEAK };

static DeviceRequest *request;
static Module *a, *b, *c;

static void start(SplitChoice split) {
  request = request_for(RELEASE(13, 0));
  request->options.split = split;
  a = add_module(request, "a", "sm_90");
  b = add_module(request, "b", "sm_90");
  c = add_module(request, "c", "sm_90");
}

// Such as "ac b".
static const char *images(void) {
  Strings all = {0};
  FOR_EACH (image, device_link_plan(request).images)
    vec_push(&all, strings_join(MAP(Strings, each, image->modules, each->input->name), ""));
  return strings_join(all, " ");
}

static void calls(void) {
  start(SPLIT_ALWAYS);
  expect_text(images(), "a b c");
  add_symbol(a, "f", SYMBOL_FUNCTION);
  add_symbol(b, "printf", SYMBOL_FUNCTION);
  add_symbol(c, "printf", SYMBOL_FUNCTION);
  add_symbol(c, "f", FUNCTION);
  expect_text(images(), "ac b");
  vec_push(&b->ptx_symbols, (Symbol){name_of("f"), SYMBOL_FUNCTION});
  expect_text(images(), "abc");
}

static void weak_variables(void) {
  start(SPLIT_ALWAYS);
  add_symbol(a, "v", WEAK | SYMBOL_USED);
  add_symbol(b, "v", WEAK);
  expect_text(images(), "a b c");
  add_symbol(c, "v", WEAK | SYMBOL_USED);
  expect_text(images(), "ac b");
  name_set_add(&request->uses.weak_variables, name_of("v"));
  expect_text(images(), "abc");
}

static void weak_functions(void) {
  start(SPLIT_ALWAYS);
  Arch arch = {.number = 90};
  add_symbol(a, "inline", WEAK | SYMBOL_FUNCTION);
  add_symbol(b, "inline", WEAK | SYMBOL_FUNCTION);
  ties_add_body(&a->ties, name_of("inline"), arch, 1, 0);
  ties_add_body(&b->ties, name_of("inline"), arch, 1, 0);
  expect_text(images(), "a b c");
  b->ties.bodies.count = 0;
  ties_add_body(&b->ties, name_of("inline"), arch, 2, 0);
  expect_text(images(), "ab c");
}

static void pointers(void) {
  start(SPLIT_ALWAYS);
  b->ties.uses_pointers = true;
  expect_text(images(), "a b c");
  c->is_runtime = true;
  expect_text(images(), "a bc");
}

static void as_few_as_hold_the_constants(void) {
  start(SPLIT_NEEDED);
  a->ties.constants = b->ties.constants = 40000;
  c->ties.constants = 20000;
  expect_text(images(), "ac b");
}

static void only_what_is_worth_it(void) {
  start(SPLIT_AUTO);
  expect_text(images(), "abc");
  a->fatbin.codes.at[0].full_size = c->fatbin.codes.at[0].full_size = 16 << 20;
  expect_text(images(), "a b c");
}

static void obstacles(void) {
  start(SPLIT_ALWAYS);
  b->fatbin.codes.at[0].kind = CODE_PTX;
  expect_text(images(), "abc");
  expect_text(device_link_plan(request).why_unsplit, "b has no machine code for sm_90");
  request->uses.why_one_image = "a looks kernels up";
  expect_text(device_link_plan(request).why_unsplit, "a looks kernels up");
}

static void an_image_hears_of_launches_from_another(void) {
  start(SPLIT_ALWAYS);
  add_symbol(b, "_Z4fillPi", FUNCTION | SYMBOL_KERNEL);
  vec_push(&request->uses.listed, (HostReference){name_of(".nvHRKE"), name_of("_Z4fill*")});
  DeviceJobs jobs = device_link_plan(request).images;
  expect_text(name_text(jobs.at[1].references.at[0].entry), "_Z4fill*");
  expect_text(name_text(jobs.at[2].references.at[0].entry), "__cudald_elsewhere");
}

int main(void) {
  calls();
  weak_variables();
  weak_functions();
  pointers();
  as_few_as_hold_the_constants();
  only_what_is_worth_it();
  obstacles();
  an_image_hears_of_launches_from_another();
  return failures > 0;
}
