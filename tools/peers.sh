# shellcheck shell=bash
# Configures build-bench, which has the libraries that the benchmark compares Troupe with.

# shellcheck source=tools/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

build=$root/build-bench
entt=$root/.cache/entt

# Debian 12 has no EnTT, so it comes from conda-forge.
install_entt() {
    if [[ -f $entt/lib/pkgconfig/entt.pc ]] || pkgconf --atleast-version=3.16 entt; then
        return
    elif ! command -v micromamba >/dev/null; then
        echo "warning: EnTT will be absent. To have it, install micromamba or EnTT 3.16."
    elif ! micromamba create --yes --quiet --prefix "$entt" --override-channels \
        --channel conda-forge entt=3.16; then
        echo "warning: EnTT will be absent, as micromamba could not install it."
    fi
} >&2

configure_with_peers() {
    local path=$entt/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
    install_packages run bench
    install_entt
    # Setting options makes meson look again for a peer that was absent the last time.
    configure_build -Dbenchmark_peers=true -Dauto_features=disabled \
        "-Dpkg_config_path=${path//:/,}" -Dplatform=enabled -Drenderer=enabled -Dimport=enabled
}
