using System;
using System.Diagnostics;
using System.IO;
using System.Threading;
using System.Threading.Tasks;

// Each marked line is reported, and a release would change what the code does.
public sealed class Later : IDisposable
{
    private sealed class Journal : IDisposable
    {
        private readonly FileStream _file = File.OpenWrite("journal");
        public void Add() { _file.WriteByte(1); }
        void IDisposable.Dispose() { _file.Dispose(); }
    }

    private readonly Journal _journal = new Journal(); // no patch: no repair is known
    private readonly ManualResetEvent _stop = new ManualResetEvent(false); // no patch: waiting

    public void Run() { _stop.WaitOne(); _journal.Add(); }

    public void Dispose()
    {
        _stop.Set();
    }

    public static void ByATaskThatRunsOn(string name, Stream target)
    {
        var file = File.OpenRead(name); // no patch: may still run
        _ = file.CopyToAsync(target);
    }

    public static void ByAnAsyncHelper(string name)
    {
        var file = File.OpenRead(name); // no patch: may still run
        Drain(file);
    }

    private static async void Drain(Stream file)
    {
        await Task.Yield();
        file.ReadByte();
    }

    public static void WithPipes(string program)
    {
        var settings = new ProcessStartInfo(program) { RedirectStandardOutput = true };
        Process.Start(settings); // no patch: pipes
    }

    private static Process Watched(string program)
    {
        var process = new Process { EnableRaisingEvents = true };
        process.StartInfo.FileName = program;
        process.Exited += (sender, e) => Console.WriteLine("done");
        process.Start();
        return process;
    }

    public static void WithEventsFromAHelper()
    {
        Watched("worker"); // no patch: may stop
    }

    public static void UnlessToldNotTo(string name, bool leaveOpen)
    {
        var file = File.OpenRead(name); // no patch: a flag decides
        file.ReadByte();
        if (!leaveOpen) file.Dispose();
    }

    public static void WithARegistration(CancellationToken one, CancellationToken two, Action stop)
    {
        var both = CancellationTokenSource.CreateLinkedTokenSource(one, two); // no patch: may still run
        both.Token.Register(stop);
    }

    public static int OnOneBranchOnly(string name, bool wanted)
    {
        return wanted ? File.OpenRead(name).ReadByte() : 0; // no patch: order
    }

    public static int AcrossADirective(string name)
    {
#if VERBOSE
        var log = File.OpenWrite(name); // no patch: `#if`
        log.WriteByte(1);
#endif
        int count = name.Length;
#if VERBOSE
        log.WriteByte(2);
#endif
        return count;
    }
}

public static class Settings
{
    public static event EventHandler Changed;
}

public sealed class Restartable
{
    private readonly Stream _trace = File.OpenWrite("trace"); // no patch: started again
    private Stream _log;

    public Restartable() { Settings.Changed += OnChanged; } // no patch: started again

    public void Start() { _log = File.OpenWrite("log"); }

    public void Stop() { _log.Dispose(); }

    private void OnChanged(object sender, EventArgs e) { _log.WriteByte(1); _trace.WriteByte(1); }
}

public sealed class Menu : IDisposable
{
    private readonly System.Collections.Generic.List<string> _commands;
    private readonly Stream _icons = File.OpenRead("icons");

    public Menu(System.Collections.Generic.List<string> commands)
    {
        _commands = commands;
        commands.Add("open");
    }

    public int Count() { return _commands.Count; }

    public void Dispose() { _commands.Remove("open"); _icons.Dispose(); }

    public static int Install(System.Collections.Generic.List<string> commands)
    {
        var menu = new Menu(commands); // no patch: more than release
        return menu.Count();
    }
}
