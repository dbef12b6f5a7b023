project(
  'troupe',
  'cpp', 'c',
  version: '0.2.0',
  meson_version: '>=1.0.0',
  default_options: [
    'cpp_std=c++20',
    'buildtype=release',
    'optimization=2',
    'warning_level=2',
    # Sources are compiled in groups, which read their headers once. docs/testing.md has the times.
    'unity=on',
    'unity_size=16',
    'pkgconfig.relocatable=true',
  ],
)

cpp = meson.get_compiler('cpp')

# A fused multiply-add rounds differently, and a world's hash must not depend on the processor.
add_project_arguments('-ffp-contract=off', language: 'cpp')
add_project_arguments(
  cpp.get_supported_arguments('-Wshadow=local', '-fno-semantic-interposition'),
  language: 'cpp',
)
# GCC takes each source of a unity build for a header, where an unnamed namespace would be a fault.
if cpp.get_id() == 'gcc'
  add_project_arguments('-Wno-subobject-linkage', language: 'cpp')
endif
# GCC 12 drops a store that a later call would overwrite, even if that call throws first.
if cpp.get_id() == 'gcc' and cpp.version().version_compare('<13')
  add_project_arguments('-fno-tree-dse', language: 'cpp')
endif
# Newer clangs warn of what libstdc++ 12 itself calls in std::stable_sort.
if cpp.get_id() == 'clang' and cpp.get_define('_GLIBCXX_RELEASE', prefix: '#include <new>') == '12'
  add_project_arguments('-Wno-deprecated-declarations', language: 'cpp')
endif

public_headers = include_directories('include')

subdir('dependencies')

# A library exports only what is marked TROUPE_API.
hidden_symbols = {'gnu_symbol_visibility': 'inlineshidden'}

# What is installed finds the libraries by a relative path, so the tree can be moved.
module_folder = get_option('libdir') / 'troupe/modules'
installed_library = hidden_symbols + {'install': true, 'install_rpath': '$ORIGIN'}
installed_module = installed_library + {
  'name_prefix': '',
  'install_dir': module_folder,
  'install_rpath': '$ORIGIN/../..',
}
one_deeper = installed_module + {'install_rpath': '$ORIGIN/../../..'}
installed_driver = one_deeper + {'install_dir': module_folder / 'drivers'}
installed_tool = one_deeper + {'install_dir': module_folder / 'tools'}
up_from = {}
foreach folder : ['bindir', 'libdir']
  steps = []
  foreach name : get_option(folder).split('/')
    steps += '..'
  endforeach
  up_from += {folder: '/'.join(steps)}
endforeach

subdir('src')
subdir('behaviours')
# These hold their own behaviours, which are built on the stock ones.
subdir('src/physics')
subdir('tools/editor')
subdir('src/net')
subdir('src/script')
subdir('src/audio')
subdir('src/particles')
subdir('src/navigation')
subdir('src/ui')
subdir('src/modules')

# Declared here, so that the build leaves it at its top.
troupe_command = executable(
  'troupe',
  'tools/troupe/main.cpp',
  dependencies: [app_dep, stock_dep],
  install: true,
  install_rpath: '$ORIGIN' / up_from['bindir'] / get_option('libdir'),
)
meson.override_find_program('troupe', troupe_command)
meson.add_devenv({'PATH': meson.project_build_root()}, method: 'prepend')

subdir('tools/package')

# The rest is for working on Troupe itself.
if meson.is_subproject()
  subdir_done()
endif

subdir('samples')
subdir('tools/benchmark')

troupe_bench = executable(
  'troupe-bench',
  benchmark_sources,
  dependencies: benchmark_deps,
  # Compiled together, one workload could change what the compiler inlines in another.
  override_options: 'unity=off',
)
subdir('tools/reference')

if get_option('tests').allowed()
  subdir('tests')
endif
