if not cpp.has_header_symbol('malloc.h', 'mallinfo2')
  subdir_done()
endif

# In a suite of its own, which tools/test leaves to tools/test-all.
test(
  'soak',
  executable(
    'soak-test',
    'fair.cpp',
    'heap.cpp',
    'soak_test.cpp',
    has_import ? 'gallery_test.cpp' : [],
    cpp_args: has_physics ? ['-DTROUPE_PHYSICS'] : [],
    dependencies: [play, has_physics ? physics_dep : []],
    override_options: suite_options,
  ),
  # Blocks in a thread's cache would count as in use.
  env: {'GLIBC_TUNABLES': 'glibc.malloc.tcache_count=0'},
  depends: has_import ? [graphics_driver, importer] : [],
  suite: 'soak',
  timeout: 900,
)
