base_headers = include_directories('include')

base_lib = shared_library(
  'troupe-base',
  'assert.cpp',
  'differences.cpp',
  'files.cpp',
  'growing_array.cpp',
  'os/child_process_posix.cpp',
  'os/environment_linux.cpp',
  'os/files_linux.cpp',
  'os/interrupt_posix.cpp',
  'os/library_linux.cpp',
  'os/locale_posix.cpp',
  'os/locked_file_posix.cpp',
  'os/mangled_names_itanium.cpp',
  'os/pages_linux.cpp',
  'os/this_process_linux.cpp',
  'text.cpp',
  'unicode.cpp',
  dependencies: [boost, dl, fmt, threads],
  include_directories: [public_headers, base_headers],
  kwargs: installed_library,
)

base_dep = declare_dependency(link_with: base_lib, include_directories: public_headers)
base_internal = declare_dependency(dependencies: base_dep, include_directories: base_headers)

# Only the benchmark needs these, so they are not installed.
os_measuring = declare_dependency(
  link_with: static_library(
    'os-measuring',
    'os/forked_process_posix.cpp',
    'os/memory_use_linux.cpp',
    dependencies: base_internal,
    build_by_default: false,
  ),
  dependencies: base_internal,
)
