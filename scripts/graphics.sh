# Sourced by the other scripts. Makes sure that there is something to draw with.

install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "Install $1 with your system's package manager, then run this again." >&2
        exit 1
    fi
    shift
    echo "Installing: $*"
    as_root=""
    [ "$(id -u)" = 0 ] || as_root="sudo"
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

has_library() {
    PATH="$PATH:/sbin:/usr/sbin" ldconfig -p | grep -q "$1"
}

# Asks wgpu itself, since a driver's files can be there and still not work.
has_adapter() {
    WGPU_BACKEND="$1" "$2" render assets/robot.svg "$target/adapter-check.png" >/dev/null 2>&1
}

# Takes cargo's profile and the back ends that must work. macOS and Windows always have a driver.
ensure_adapters() {
    [ "$(uname)" = Linux ] || return 0
    profile="$1"
    shift
    # With an example, the dependencies get the features that the tests need, and are built only once.
    cargo build --locked --profile "$profile" --bins --example swarm
    [ "$profile" != dev ] || profile=debug
    for backend in "$@"; do
        has_adapter "$backend" "$target/$profile/spritekiln" && continue
        echo "No graphics adapter was found for $backend, so Mesa's software drivers are needed."
        install_packages "Mesa's Vulkan and EGL drivers and the Vulkan loader" \
            mesa-vulkan-drivers libvulkan1 libegl1 libegl-mesa0 libgl1-mesa-dri libgles2
        if ! has_adapter "$backend" "$target/$profile/spritekiln"; then
            echo "There is still no adapter for $backend." >&2
            exit 1
        fi
    done
}

# winit loads these when it opens a window on X11.
ensure_x11_libraries() {
    [ "$(uname)" = Linux ] && [ -z "${WAYLAND_DISPLAY:-}" ] || return 0
    for library in libxkbcommon-x11 libXcursor libXi.so libX11-xcb; do
        has_library "$library" && continue
        echo "$library is missing."
        install_packages "libxkbcommon-x11, libXcursor, libXi and libX11-xcb" \
            libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1
        return
    done
}

# The gamepad feature links to libudev.
ensure_udev_headers() {
    [ "$(uname)" != Linux ] || pkg-config --exists libudev 2>/dev/null ||
        install_packages "pkg-config and libudev's headers" pkg-config libudev-dev
}

target="${CARGO_TARGET_DIR:-target}"
# Without this, Mesa prints an error each time that it looks for Wayland.
export XDG_RUNTIME_DIR="${XDG_RUNTIME_DIR:-${TMPDIR:-/tmp}}"
