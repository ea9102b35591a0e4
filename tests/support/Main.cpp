#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <cstdlib>

int main(int argc, char** argv) {
    // A test that asks for 4 threads gets them on any machine, and so do the programs that it starts.
    setenv("OSGCOLLIDE_TEST_THREADS", "4", 1);
    return doctest::Context(argc, argv).run();
}
