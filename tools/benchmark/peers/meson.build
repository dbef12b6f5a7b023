peer_libraries = {}

if get_option('benchmark_peers')
  peer_libraries = {
    'entt': [dependency('entt', version: '>=3.16', include_type: 'system', required: false)],
    'osg': [
      dependency('openscenegraph-osg', version: '>=3.6', include_type: 'system', required: false),
    ],
    'ogre': [dependency('OGRE', version: '>=1.12', include_type: 'system', required: false)],
    'caf': [cpp.find_library('caf_core', has_headers: 'caf/config.hpp', required: false)],
  }
endif

if has_renderer and get_option('benchmark_peers')
  legacy_context = declare_dependency(sources: files('legacy_context.cpp'), dependencies: [egl, gl_dep])
  osg_viewer = dependency(
    'openscenegraph-osgViewer', version: '>=3.6', include_type: 'system', required: false)
  peer_libraries += {'osg_viewer': [osg_viewer, legacy_context]}
endif

if has_import
  peer_libraries += {'assimp': [assimp, fmt]}
endif

peer_sources = ['absent.cpp']
peer_deps = [glm, os_measuring, threads]
# The peers are compiled without their assertions, as their users would for a release.
peer_arguments = ['-DNDEBUG']

foreach name, libraries : peer_libraries
  found = true
  foreach library : libraries
    found = found and library.found()
  endforeach
  if found
    peer_sources += name + '.cpp'
    peer_deps += libraries
    peer_arguments += '-DTROUPE_HAS_' + name.to_upper()
  endif
endforeach

benchmark_peers = static_library(
  'peers',
  peer_sources,
  cpp_args: peer_arguments,
  dependencies: peer_deps,
  override_options: 'unity=off',
)
