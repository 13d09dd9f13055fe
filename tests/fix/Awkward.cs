using System.Diagnostics;
using System.IO;
using System.Security.Cryptography;

public static class Awkward
{
    public static void OnOneLine(string page) => Process.Start(page);

    public static int WithNoBraces(string name)
    {
        if (name != null) return File.OpenRead(name).ReadByte();
        return -1;
    }

    public static bool InACondition(string name)
    {
        if (File.OpenRead(name).Length > 0)
        {
            return true;
        }
        return false;
    }

    public static byte[] EitherOne(bool strong, byte[] data)
    {
        HashAlgorithm hash = strong ? (HashAlgorithm)SHA512.Create() : SHA256.Create();
        return hash.ComputeHash(data);
    }

    public static int OneAfterAnother(string name)
    {
        int first = File.OpenRead(name + "1").ReadByte();

        int second = File.OpenRead(name + "2").ReadByte();

        return first + second;
    }

    public static void InAHeading(Aes aes, Stream target, byte[] data)
    {
        using (var secret = new CryptoStream(target, aes.CreateEncryptor(), CryptoStreamMode.Write))
        {
            secret.Write(data, 0, data.Length);
        }
    }

    private static Process Open(string page) { return Process.Start(page); }

    public static void ThroughAHelper()
    {
        Open("index.html");
    }

    public static void WaitedFor(string program, DataReceivedEventHandler onLine)
    {
        var process = Process.Start(new ProcessStartInfo(program) { RedirectStandardOutput = true });
        process.OutputDataReceived += onLine;
        process.BeginOutputReadLine();
        process.WaitForExit();
    }
}
