#pragma once

#include <iterator>
#include <sstream>
#include <string>
#include <vector>

namespace test {

/// On this machine alone, through loopback and shared memory. Open MPI leaks by design, and would
/// probe the X displays of other tests for graphics cards.
inline std::vector<std::string> mpirun() {
    std::istringstream line("env HWLOC_COMPONENTS=-gl mpirun --allow-run-as-root --oversubscribe --bind-to none "
                            "--mca plm isolated --mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo "
                            "--mca odls_base_sigkill_timeout 0 -x ASAN_OPTIONS=detect_leaks=0");
    return {std::istream_iterator<std::string>(line), {}};
}

} // namespace test
