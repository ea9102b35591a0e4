# Shared by examples/run, tests/run and .ci/run, which set `root` to the checkout before they source it.

build_packages=(build-essential cmake file ninja-build pkg-config libopenscenegraph-dev libeigen3-dev libhwy-dev libtbb-dev
                libpugixml-dev nlohmann-json3-dev libcli11-dev libcsv-dev zlib1g-dev libassimp-dev libzip-dev
                libdraco-dev libmeshoptimizer-dev libocct-data-exchange-dev libnanoflann-dev libimgui-dev libfontconfig-dev
                libbullet-dev)
viewer_packages=(openscenegraph libgl1-mesa-dri fonts-dejavu-core fonts-wqy-microhei)
test_packages=(doctest-dev libgmp-dev xvfb xdotool libopenmpi-dev openmpi-bin locales chromium sumo)
bench_packages=(libbenchmark-dev libfcl-dev libode-dev libbullet-dev libembree-dev libompl-dev sumo)

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "This needs root, and there is no sudo. Run it as root, and then try again: $*" >&2
        exit 2
    fi
}

# Installs those of the Debian packages that are missing. On another system, it lists them all and goes on.
need_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu. If the build fails, install your system's equivalents of: $*" >&2
        return
    fi
    local package missing=()
    for package in "$@"; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing ${missing[*]}" >&2
    as_root env DEBIAN_FRONTEND=noninteractive sh -c \
        "apt-get update -qq; apt-get install -y -qq --no-install-recommends ${missing[*]}" >&2
}

# configure FOLDER [CMAKE OPTION...]
configure() {
    local folder=$1 generator=()
    shift
    if [ ! -f "$folder/CMakeCache.txt" ] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
    cmake -S "$root" -B "$folder" "${generator[@]}" --log-level=WARNING "$@" >&2
}

# build FOLDER [CMAKE OPTION...]
build() {
    configure "$@"
    cmake --build "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}" >&2
}

# from_package PACKAGE PATH...: puts these files of a Debian package into build/models, without installing it.
from_package() {
    local package=$1 path patterns=() folder=$root/build/models
    shift
    for path in "$@"; do
        [ -f "$folder/${path##*/}" ] || patterns+=("*/$path")
    done
    [ ${#patterns[@]} -gt 0 ] || return 0
    echo "Fetching models from the package $package" >&2
    local work=$folder/download
    rm -rf "$work"
    mkdir -p "$work/files"
    (cd "$work" && { apt-get download -qq "$package" || { as_root apt-get update -qq && apt-get download -qq "$package"; }; }) >&2
    dpkg-deb --fsys-tarfile "$work"/*.deb | tar -x -C "$work/files" --wildcards --transform 's|.*/||' "${patterns[@]}"
    mv "$work"/files/* "$folder"
    rm -rf "$work"
}

fetch_flightgear_models() {
    from_package flightgear-data-ai BAe-125/Models/{bae125.ac,texture.png} Dromader/Models/M18B_Dromader.ac \
        Cessna337/Models/Cessna337_SkymasterN53472.ac Spitfire/Models/spitfireIIa.ac
    from_package flightgear-data-models Airport/Pushback/{Goldhofert.ac,Goldhofert.png,Forklift.ac}
}

fetch_scans() {
    local folder=$root/build/models
    [ ! -f "$folder/armadillo.off" ] || [ ! -f "$folder/bunny00.off" ] || return 0
    from_package libcgal-demo data.tar.gz
    tar -xzf "$folder/data.tar.gz" -C "$folder" --strip-components=2 data/meshes/{armadillo,bunny00}.off
    rm "$folder/data.tar.gz"
}
