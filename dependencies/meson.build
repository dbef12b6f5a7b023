# Each library, and the versions that the code is right for. docs/dependencies.md says why.
boost = dependency('boost', version: '>=1.74')
cli11 = dependency('CLI11', version: '>=2.1')
fmt = dependency('fmt', version: '>=9.1')
glm = dependency('glm', version: ['>=0.9.9.8', '<1'])
highway = dependency('libhwy', version: '>=1.0.3')
nlohmann_json = dependency('nlohmann_json', version: '>=3.11')
# stb has no releases, so its packages give no version to compare.
stb = dependency('stb').as_system()
webp = dependency('libwebp', version: '>=1.2.4')
xxhash = dependency('libxxhash', version: '>=0.8')

text_libraries = [
  dependency('fontconfig', version: '>=2.14').as_system(),
  # This is FreeType 2.12, whose pkg-config file gives the version of its interface.
  dependency('freetype2', version: '>=24.3').as_system(),
  dependency('harfbuzz', version: '>=6').as_system(),
  dependency('harfbuzz-subset', version: '>=6').as_system(),
  dependency('icu-i18n', version: '>=72').as_system(),
  dependency('icu-uc', version: '>=72').as_system(),
]

dl = dependency('dl')
threads = dependency('threads')

# The variable that holds it, its name, its versions, and the options that need it.
optional_libraries = [
  ['alsa', 'alsa', ['>=1.2'], host_machine.system() == 'linux' ? ['openal'] : []],
  ['assimp', 'assimp', ['>=5.2.4', '<5.5'], ['import']],
  ['bullet', 'bullet', ['>=3.24', '<3.25'], ['physics']],
  ['doctest', 'doctest', ['>=2.4.9'], meson.is_subproject() ? [] : ['tests']],
  ['draco', 'draco', ['>=1.5'], ['import']],
  ['egl', 'egl', ['>=1.5'], ['platform']],
  ['enet', 'libenet', ['>=1.3.17', '<1.4'], ['net']],
  ['glfw', 'glfw3', ['>=3.3'], ['platform']],
  ['glx', 'glx', ['>=1.4'], ['openxr']],
  ['imgui', 'imgui', ['>=1.86', '<1.91'], ['editor']],
  ['lua', 'lua5.4-c++', ['>=5.4.3', '<5.5'], ['script']],
  ['openal', 'openal', ['>=1.19'], ['openal']],
  ['openxr_loader', 'openxr', ['>=1.0'], ['openxr']],
  ['opus', 'opus', ['>=1.3'], ['net']],
  ['pugixml', 'pugixml', ['>=1.13'], ['import']],
  ['sndfile', 'sndfile', ['>=1.1'], ['audio']],
  ['sodium', 'libsodium', ['>=1.0.18'], ['net']],
  ['tinygltf', 'tinygltf', ['>=2.7', '<2.10'], ['import']],
  ['x11', 'x11', ['>=1.8'], ['openxr']],
]
with_noisy_headers = ['bullet', 'imgui', 'libenet', 'libsodium', 'lua5.4-c++', 'opus']

foreach row : optional_libraries
  name = row[1]
  versions = row[2]
  wanted = false
  required = false
  foreach option : row[3]
    wanted = wanted or get_option(option).allowed()
    required = required or get_option(option).enabled()
  endforeach

  library = dependency(wanted ? name : '', version: versions, required: required)
  set_variable(row[0], name in with_noisy_headers ? library.as_system() : library)

  if wanted and not library.found()
    other = dependency(name, required: false)
    if other.found()
      warning(
        '@0@ is @1@, and Troupe needs @2@, so it is built without: @3@'.format(
          name, other.version(), ' and '.join(versions), ', '.join(row[3])),
      )
    endif
  endif
endforeach

# Debian's Recast has no pkg-config file, and does not say its version.
recast = []
foreach name : ['Recast', 'Detour', 'DetourCrowd']
  recast += cpp.find_library(
    name,
    has_headers: 'recastnavigation/@0@.h'.format(name == 'Detour' ? 'DetourNavMesh' : name),
    required: get_option('navigation'),
  )
endforeach

# meshoptimizer has no pkg-config file either, and CMake is not needed to build Troupe.
meshoptimizer = cpp.find_library(
  'meshoptimizer',
  has_headers: 'meshoptimizer.h',
  required: get_option('import'),
)
