// The tool under mpirun. This is the only file that knows MPI.

#include "osgcollide/programs/tool/CommandLine.h"

#include <mpi.h>

#include <fcntl.h>
#include <thread>
#include <unistd.h>

namespace {

/// MPI's own errors, a dead rank among them, abort all ranks.
class MpiTransport : public osgcollide::RankTransport {
public:
    MpiTransport(int& argc, char**& argv) {
        int provided = 0;
        MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
        MPI_Comm_rank(MPI_COMM_WORLD, &_rank);
        MPI_Comm_size(MPI_COMM_WORLD, &_size);
    }
    ~MpiTransport() override { MPI_Finalize(); }
    MpiTransport(const MpiTransport&) = delete;
    MpiTransport& operator=(const MpiTransport&) = delete;

    int rank() const override { return _rank; }
    int size() const override { return _size; }

    void send(int to, const std::string& bytes) override {
        MPI_Send(bytes.data(), static_cast<int>(bytes.size()), MPI_CHAR, to, 0, MPI_COMM_WORLD);
    }

    /// MPI's own wait spins, on a core that a working thread needs.
    Message receive(std::optional<int> from) override {
        MPI_Status status;
        for (int arrived = 0;; std::this_thread::sleep_for(std::chrono::microseconds(_rank == 0 ? 400 : 20))) {
            // Open MPI looks for a message before it lets new ones in.
            for (int look = 0; look < 2 && arrived == 0; ++look)
                MPI_Iprobe(from.value_or(MPI_ANY_SOURCE), 0, MPI_COMM_WORLD, &arrived, &status);
            if (arrived != 0) break;
        }
        int length = 0;
        MPI_Get_count(&status, MPI_CHAR, &length);
        Message message{status.MPI_SOURCE, std::string(length, '\0')};
        MPI_Recv(message.bytes.data(), length, MPI_CHAR, message.from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        return message;
    }

private:
    int _rank = 0;
    int _size = 1;
};

} // namespace

int main(int argc, char** argv) {
    MpiTransport transport(argc, argv);
    if (transport.rank() != 0) {
        const int nowhere = open("/dev/null", O_WRONLY);
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
    }
    return osgcollide::tool::runTool(argc, argv, &transport);
}
