#include "osgcollide/files/ByteStream.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/TextFile.h"
#include "osgcollide/files/formats/Limits.h"

#include <zlib.h>

#include <algorithm>

namespace osgcollide {

ByteStream::ByteStream(const std::string& file) : _file(nullptr, gzclose), _buffer(std::size_t{1} << 16U) {
    checkReadable(file, limits::kTrackMegabytes);
    _file.reset(gzopen(file.c_str(), "rb"));
    if (!_file) throw Error(file + ": cannot be opened");
}

ByteStream::int_type ByteStream::underflow() {
    line();
    const int count = gzread(_file.get(), _buffer.data(), static_cast<unsigned>(_buffer.size()));
    int status = Z_OK;
    gzerror(_file.get(), &status);
    if (count < 0 || status != Z_OK) throw Error("cannot be read to its end: it is damaged or cut short");
    const std::string_view bytes(_buffer.data(), static_cast<std::size_t>(count));
    if (bytes.find('\0') != std::string_view::npos) throw Error("is not UTF-8 text; save it as that");
    const bool hasMark = _bytes == 0 && bytes.starts_with("\xEF\xBB\xBF");
    if ((_bytes += bytes.size()) > limits::kTrackMegabytes * 1'000'000)
        throw Error("it unpacks to more than the limit of " + std::to_string(limits::kTrackMegabytes) + " MB");
    _counted = _buffer.data() + (hasMark ? 3 : 0);
    setg(_buffer.data(), _counted, _buffer.data() + count);
    return gptr() == egptr() ? traits_type::eof() : traits_type::to_int_type(*gptr());
}

std::string_view ByteStream::ahead() {
    sgetc();
    return {gptr(), egptr()};
}

std::size_t ByteStream::line() {
    _line += static_cast<std::size_t>(std::count(_counted, gptr(), '\n'));
    _counted = gptr();
    return _line;
}

bool ByteStream::takeLine(std::string& line) {
    line.clear();
    for (std::string_view bytes = ahead(); !bytes.empty(); bytes = ahead()) {
        const auto* const end = std::ranges::find_if(bytes, [](char byte) { return byte == '\n' || byte == '\r'; });
        line.append(bytes.begin(), end);
        if (line.size() > limits::kLineBytes)
            throw Error("this line is past the limit of " + std::to_string(limits::kLineBytes) + " bytes");
        skip(static_cast<std::size_t>(end - bytes.begin()));
        if (end == bytes.end()) continue;
        if (sbumpc() == '\r' && sgetc() == '\n') sbumpc();
        return true;
    }
    return !line.empty();
}

} // namespace osgcollide
