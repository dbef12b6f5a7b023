if not cpp.has_header_symbol('malloc.h', 'mallinfo2')
  subdir_done()
endif

# In a suite of its own, since it cannot measure a sanitizer's heap.
test(
  'soak',
  executable(
    'soak-test',
    'fair.cpp',
    'soak_test.cpp',
    cpp_args: has_physics ? ['-DTROUPE_PHYSICS'] : [],
    dependencies: [play, has_physics ? physics_dep : []],
    override_options: suite_options,
  ),
  suite: 'soak',
  timeout: 900,
)
