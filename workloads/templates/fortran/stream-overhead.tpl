== stream-write-per-value
N: 2000..9000
also: small-syscalls
--
real(dp) :: x(${N})
integer :: u
contains
subroutine setup
  call random_number(x)
  open(newunit=u,status='scratch',access='stream')
end subroutine
integer(i8) function step()
  integer :: i
  rewind(u)
@slow
  do i=1,${N}
    write(u) x(i)
  end do
@fast
  write(u) x
@end
  step = 0
end function

== stream-read-per-character
N: 2000..9000
also: small-syscalls
--
character(${N}) :: text
integer :: u
contains
subroutine setup
  text = 'words'
  open(newunit=u,status='scratch',access='stream')
  write(u) text
end subroutine
integer(i8) function step()
  integer :: i
  character :: c
  rewind(u)
  step = 0
  <<<:::read(u) text>>>
  do i=1,${N}
    <<<read(u) c:::c=text(i:i)>>>
    step = step+ichar(c)
  end do
end function

== implied-do-with-expression
N: 2000..9000
also: small-syscalls
--
real(dp) :: a(${N}),b(${N})
integer :: u
contains
subroutine setup
  call random_number(a)
  open(newunit=u,status='scratch',form='unformatted')
end subroutine
integer(i8) function step()
  integer :: i
  rewind(u)
  write(u) <<<(a(i),b(i),i=1,${N}):::a,b>>>
  step = 0
end function

== record-per-particle
N: 2000..9000
also: small-syscalls
--
real :: p(3,${N})
integer :: u
contains
subroutine setup
  integer :: i
  call random_number(p)
  open(newunit=u,status='scratch',form='unformatted')
@slow
  do i=1,${N}
    write(u) p(:,i)
  end do
@fast
  write(u) p
@end
end subroutine
integer(i8) function step()
  integer :: i
  rewind(u)
@slow
  do i=1,${N}
    read(u) p(:,i)
  end do
@fast
  read(u) p
@end
  step = int(p(1,1))
end function
