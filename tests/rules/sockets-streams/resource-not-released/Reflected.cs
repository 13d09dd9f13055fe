using System;
using System.IO;
using System.Reflection;

class Reflected
{
    object ByActivator(Type type, string name)
    {
        return Activator.CreateInstance(type, name, File.OpenRead(name)); // expect: undecided
    }

    object ByDelegate(Delegate handler, string name)
    {
        return handler.DynamicInvoke(name, File.OpenRead(name)); // expect: undecided
    }

    object ByConstructor(ConstructorInfo maker, string name)
    {
        return maker.Invoke(new object[] { File.OpenRead(name) }); // expect: undecided
    }
}
