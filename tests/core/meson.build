subdir('modules')

core_tests = files(
  'add_remove_test.cpp',
  'any_message_test.cpp',
  'background_test.cpp',
  'bursts_test.cpp',
  'catalog_test.cpp',
  'description_test.cpp',
  'dispatcher_test.cpp',
  'errors_test.cpp',
  'lifetime_test.cpp',
  'listeners_test.cpp',
  'messages_test.cpp',
  'mixed_messages_test.cpp',
  'module_test.cpp',
  'posts_test.cpp',
  'random_test.cpp',
  'registry_test.cpp',
  'required_behaviours_test.cpp',
  'stage.cpp',
  'step_test.cpp',
  'storage_test.cpp',
  'timers_test.cpp',
  'tree_test.cpp',
  'update_order_test.cpp',
  'values_test.cpp',
  'wrappers_test.cpp',
)

test(
  'core',
  executable(
    'core-test',
    core_tests,
    dependencies: [core_dep, suite, test_modules_dep],
    override_options: suite_options,
  ),
  depends: test_modules,
  timeout: 120,
)

# A program of its own, because it replaces operator new.
test(
  'core-memory',
  executable(
    'core-memory-test',
    'heap_watch.cpp',
    'invariants_test.cpp',
    'memory_test.cpp',
    dependencies: [core_dep, suite],
    override_options: suite_options,
  ),
  timeout: 120,
)
