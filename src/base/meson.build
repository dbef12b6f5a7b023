base_headers = include_directories('include')

base_lib = shared_library(
  'troupe-base',
  'assert.cpp',
  'growing_array.cpp',
  'os/files_linux.cpp',
  'os/interrupt_posix.cpp',
  'os/library_linux.cpp',
  'os/pages_linux.cpp',
  'text.cpp',
  'unicode.cpp',
  dependencies: [boost, dl, fmt, threads],
  include_directories: [public_headers, base_headers],
  kwargs: installed_library,
)

base_dep = declare_dependency(link_with: base_lib, include_directories: public_headers)
base_internal = declare_dependency(dependencies: base_dep, include_directories: base_headers)
