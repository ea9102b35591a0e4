#pragma once

#include <memory>
#include <streambuf>
#include <string>
#include <vector>

struct gzFile_s; // NOLINT(readability-identifier-naming)

namespace osgcollide {

/// A text file that is read a piece at a time, and unpacked if gzip has packed it. Faults throw Error with the cause
/// alone, except those of opening it.
class ByteStream : public std::streambuf {
public:
    explicit ByteStream(const std::string& file);

    /// The bytes that are at hand and not yet taken. It is empty only at the file's end.
    std::string_view ahead();
    void skip(std::size_t count) { gbump(static_cast<int>(count)); }
    /// Takes a line without its end, which may be LF, CR or both. Returns false at the file's end.
    bool takeLine(std::string& line);
    /// The number of the line that the next byte is on, if lines end with LF.
    std::size_t line();

protected:
    int_type underflow() override;

private:
    std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> _file;
    std::vector<char> _buffer;
    std::uint64_t _bytes = 0;
    std::size_t _line = 1;
    char* _counted = nullptr; ///< How far `_line` has got in the buffer.
};

} // namespace osgcollide
