using System.Collections.Generic;
using System.IO;
using System.Linq;

enum Mode { Fast, Slow }
static class Outer { public enum Level { Low, High } }
class Grid { Stream cell; public ref Stream this[int x, int y] => ref cell; }
struct Four<T> { T first; }

class Fancy : Vendor.Control
{
    void Dress(Stream given) { Stream = given; } //: call _ set_Stream; argument _ 0 given
}

class Corners
{
    bool Patterns(Mode mode, Outer.Level level, bool other)
    {
        var a = mode is not Mode.Fast ? 1 : 2; //: field_read _ Mode.Fast; no unresolved
        var b = mode is Mode.Fast or Mode.Slow && other; //: field_read _ Mode.Slow; no unresolved
        var c = level is Outer.Level.Low or Outer.Level.High || other; //: field_read _ Level.High; no unresolved
        return other && mode is Mode.Fast or Mode.Slow; //: field_read _ Mode.Slow; no unresolved
    }

    void Storage(Grid grid, Four<Stream> four, Stream stream, (Func<Stream> Open, int Size) pool)
    {
        grid[0, 1] = stream; //: element_write _ grid 0 stream; no call
        grid[0, 1].Flush(); //: call_target _ Grid.get_Item
        four[2].Flush(); //: element_read _ four 2; call_target Flush() Stream.Flush
        pool.Open().Flush(); //: call_kind _ delegate; call_target Flush() Stream.Flush
        var bytes = "text"u8.ToArray(); //: value_type bytes Byte[]
    }

    void Queries(List<DirectoryInfo> folders, Foreign foreign)
    {
        var names = from folder in folders
                    from file in folder.GetFiles()
                    where file.Length > 0 && folder.Parent != null //: call_target _ FileInfo.get_Length; call_target _ DirectoryInfo.get_Parent
                    let text = file.OpenText()
                    select text.ReadLine() + file.DirectoryName; //: call_target _ StreamReader.ReadLine; no unresolved
        foreign.Next().ToString().Trim(); //: call_target Trim() String.Trim
    }
}
